package shots_test

import (
	"testing"

	"boardshot/boards"
	"boardshot/shots"
	"boardshot/shots/shotstest"
)

func newCamera(t testing.TB, config shots.Config) *shots.Camera {
	t.Helper()
	if len(config.Browsers) == 0 && config.Chromium == "" {
		config.Chromium = shotstest.Chromium(t)
	}
	camera, err := shots.NewCamera(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = camera.Close() })
	return camera
}

type failer interface {
	Helper()
	Fatal(args ...any)
}

func subject(t failer, name, document string) shots.Subject {
	t.Helper()
	board, err := boards.Parse([]byte(document))
	if err != nil {
		t.Fatal(err)
	}
	return shots.Subject{Name: name, Board: board}
}

// faults returns the ids of the errors and warnings.
func faults(report *shots.Report) []string {
	ids := []string{}
	for _, finding := range report.Findings {
		if finding.Severity != shots.Hint {
			ids = append(ids, finding.ID)
		}
	}
	return ids
}
