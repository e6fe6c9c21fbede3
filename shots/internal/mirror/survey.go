package mirror

import (
	"context"
	"errors"
	"slices"

	"boardshot/boards"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/scene"
)

// stage makes entries the content of the stage, and measures those that are new.
func (m *Mirror) stage(ctx context.Context, setting *browser.Setting, entries []*entry) error {
	keys := make([]int, len(entries))
	var arriving []*entry
	for i, e := range entries {
		if keys[i] = e.key; !e.onStage {
			if e.expectsDetail = false; e.coarse == nil {
				e.drawing = nil
			}
			arriving = append(arriving, e)
		}
	}
	if setting == nil && slices.Equal(keys, m.keys) {
		return nil
	}
	if err := m.survey(ctx, browser.Survey{Setting: setting, Order: keys}, arriving, false); err != nil {
		return err
	}
	for _, e := range m.entries {
		e.onStage = false
	}
	for _, e := range entries {
		e.onStage = true
	}
	m.keys = keys
	return nil
}

// measure gives each entry a drawing, on the stage or beside it.
func (m *Mirror) measure(ctx context.Context, entries []*entry, detail bool) error {
	var lacking []*entry
	listed := map[*entry]bool{}
	for _, e := range entries {
		if e.lacks(detail) && !listed[e] {
			lacking, listed[e] = append(lacking, e), true
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	return m.survey(ctx, browser.Survey{}, lacking, detail)
}

func (e *entry) lacks(detail bool) bool { return e.drawing == nil || detail && !e.drawing.Detailed }

func (m *Mirror) survey(ctx context.Context, survey browser.Survey, entries []*entry, detail bool) error {
	var measured []*entry
	for _, e := range entries {
		node := browser.Node{Key: e.key, Measure: e.lacks(detail), Detail: detail || e.expectsDetail}
		if !e.onStage {
			node.InsteadOf = m.placeOf(e, survey)
			var err error
			if node.HTML, err = m.renderer.HTML(e.piece); err != nil {
				return err
			}
		}
		if node.Measure {
			measured = append(measured, e)
		}
		survey.Nodes = append(survey.Nodes, node)
	}
	measurements, err := m.tab.Survey(ctx, survey)
	if err != nil {
		return err
	}
	if len(measurements.Items) != len(measured) {
		return errors.New("the browser measured other elements than it was asked for")
	}
	if err := m.tables.extend(measurements); err != nil {
		return err
	}
	m.background = color(measurements.Background).Over(scene.Color{R: 1, G: 1, B: 1, A: 1})
	m.placed = m.placed || measurements.Placed
	for i, e := range measured {
		e.drawing = m.tables.drawing(&measurements.Items[i], m.fixed, detail || e.expectsDetail)
		e.drawing.Themed, e.drawing.Templated = m.renderer.HasOwnTheme(), m.renderer.HasTemplate(e.piece.Element)
		if !e.drawing.Detailed {
			e.coarse = e.drawing
		}
	}
	return nil
}

// placeOf returns the key of the node in whose place a trial must be measured, or 0 if any place will do.
func (m *Mirror) placeOf(trial *entry, survey browser.Survey) int {
	if !m.placed || survey.Order != nil {
		return 0
	}
	return m.shown.byID[trial.piece.Element.ID].key
}

// picture offers an image's bytes to the tab and returns their address, which keeps megabytes out of the HTML.
func (m *Mirror) picture(element *boards.Element) string {
	content, key := element.Attachment, element.Src
	if content.IsPicture() {
		key = content.Name
	} else if element.Type != boards.Image || !boards.IsDataURI(key) {
		return ""
	}
	address, known := m.pictures[key]
	if known {
		return address
	}
	if mediaType, data, ok := boards.DecodeDataURI(key); ok {
		content = boards.NewAttachment(mediaType, data)
	}
	if content != nil {
		address = m.tab.Offer(content.Name, browser.Picture{MediaType: content.MediaType, Data: content.Data})
	}
	m.pictures[key] = address
	return address
}

func (m *Mirror) dropUnusedPictures(board *boards.Board) {
	if len(m.pictures) == 0 {
		return
	}
	used := map[string]bool{}
	for _, element := range board.Elements {
		used[m.picture(element)] = true
	}
	for src, address := range m.pictures {
		if !used[address] {
			delete(m.pictures, src)
			m.tab.Withdraw(address)
		}
	}
}
