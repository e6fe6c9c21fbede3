package service

import (
	"context"
	"time"

	"boardshot/bridge/internal/tokens"
)

// answersAtOnce keeps a result short. The rest come with the next ones.
const answersAtOnce = 5

// Answer is something that a person or the host app did in a note's thread.
type Answer struct {
	Note string `json:"note"`
	// Did is "wrote", "replied", "resolved" or "reopened".
	Did    string `json:"did"`
	Author string `json:"author"`
	Text   string `json:"text,omitempty"`
	// Element is the note's, and About its words.
	Element   string    `json:"element,omitempty"`
	About     string    `json:"about,omitempty"`
	CreatedAt time.Time `json:"createdAt"`
}

// Answers returns, once, what a session has not yet heard. It never fails the result that it goes with: what it
// cannot read now comes with the next one.
func (s *Service) Answers(ctx context.Context, c Caller) []Answer {
	if c.kind != tokens.Session {
		return nil
	}
	answers, err := s.takeAnswers(ctx, c)
	if err != nil {
		s.logger.DebugContext(ctx, "answers wait for the next result", "board", c.board, "error", err)
		return nil
	}
	return answers
}

func (s *Service) takeAnswers(ctx context.Context, c Caller) ([]Answer, error) {
	remarks, err := s.store.Unheard(ctx, c.board, c.grant.ID, agentAuthor, answersAtOnce)
	if err != nil || len(remarks) == 0 {
		return nil, err
	}
	var answers []Answer
	for _, r := range remarks {
		notes, err := s.store.Notes(ctx, c.board, r.Note)
		if err != nil {
			return nil, err
		}
		for _, n := range notes {
			answers = append(answers, Answer{r.Note, r.Kind, r.Author, r.Text, n.Target.Element, n.Text, r.CreatedAt.UTC()})
		}
	}
	return answers, s.store.SetHeard(ctx, c.board, c.grant.ID, remarks[len(remarks)-1].Place)
}
