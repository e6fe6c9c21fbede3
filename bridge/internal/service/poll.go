package service

import (
	"time"

	"boardshot/bridge/internal/source"
)

// missesUntilGone is above 1 because some editors save a file by removing it first.
const missesUntilGone = 3

// pollWhileWatched reads a board from its source every pollInterval, once for all its watchers, until the last has left.
// A new version wakes them as any other does.
func (s *Service) pollWhileWatched(board string) {
	ws := s.watchers
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.polled[board] || !s.source.External() || s.life.Err() != nil {
		return
	}
	ws.polled[board] = true
	s.background.Go(func() {
		for misses := 0; ws.stillWatched(board, misses >= missesUntilGone); {
			select {
			case <-time.After(pollInterval):
			case <-s.life.Done():
				return
			}
			if _, err := s.current(s.life, board); source.IsMissing(err) {
				misses++
			} else {
				misses = 0
			}
		}
	})
}

// stillWatched tells a board's watchers whether it is gone, and ends its polling if there are none.
func (ws *watchers) stillWatched(board string, gone bool) bool {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	delete(ws.polled, board)
	for w := range ws.all {
		if w.board == board {
			w.gone.Store(gone)
			ws.polled[board] = true
		}
	}
	return ws.polled[board]
}
