// Package accuracy holds the checks and their fixes against an oracle that sees only pixels, on seeded random boards.
//
// The environment shapes a run:
//
//	ACCURACY_BOARDS  how many boards (36)
//	ACCURACY_SEED    the first board's seed (1)
//	ACCURACY_OUT     a folder for each board with a disagreement or a fault left, with its picture and the reason
//	ACCURACY_PAIRS   how many before-and-after pairs to put there, on contact sheets (0)
//	ACCURACY_CACHE   a folder that keeps the oracle's verdicts; empty it when Chromium or the fonts change
package accuracy

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"
	"testing"

	"boardshot/shots"
	"boardshot/shots/shotstest"
)

const (
	leastAccuracy = 0.99
	leastCleaned  = 0.97
)

func setting(t *testing.T, name, byDefault string) int {
	return must(strconv.Atoi(cmp.Or(os.Getenv(name), byDefault)))(t)
}

func TestAccuracy(t *testing.T) {
	first, trials := setting(t, "ACCURACY_SEED", "1"), make([]trial, setting(t, "ACCURACY_BOARDS", "36"))
	for i := range trials {
		trials[i] = trial{seed: first + i, board: must(generate(first + i))(t)}
	}
	judge := newOracle(t, os.Getenv("ACCURACY_CACHE"))
	camera := newCamera(t, shots.Config{Chromium: shotstest.Chromium(t)})

	verdicts := make([][]verdict, len(trials))
	var both sync.WaitGroup
	var oracleErr, productErr error
	both.Go(func() {
		oracleErr = each(trials, func(i int) (err error) {
			verdicts[i], err = judge.judge(t.Context(), trials[i].board)
			return err
		})
	})
	both.Go(func() { productErr = each(trials, func(i int) error { return trials[i].run(t.Context(), camera) }) })
	both.Wait()
	if err := errors.Join(oracleErr, productErr); err != nil {
		t.Fatal(err)
	}

	fmt.Printf("%d boards from seed %d\n%s\n", len(trials), first, describeBands())
	for _, check := range []string{"clipped", "covered", "contrast"} {
		t.Run(check, func(t *testing.T) { scoreCheck(t, check, trials, verdicts) })
	}
	t.Run("patch", func(t *testing.T) { scorePatches(t, trials) })
	t.Run("single fixes", func(t *testing.T) { scoreFixes(t, trials) })
	if folder := os.Getenv("ACCURACY_OUT"); folder != "" {
		writeEvidence(t, evidence{folder, judge.camera}, trials)
	} else if t.Failed() {
		for _, trial := range trials {
			for _, complaint := range trial.complaints {
				t.Logf("seed %d: %s", trial.seed, complaint)
			}
		}
	}
}

func each(trials []trial, work func(i int) error) error {
	for i := range trials {
		if err := work(i); err != nil {
			return fmt.Errorf("seed %d: %w", trials[i].seed, err)
		}
	}
	return nil
}

func scoreCheck(t *testing.T, check string, trials []trial, verdicts [][]verdict) {
	var s score
	for i := range trials {
		trials[i].compare(verdicts[i], check, &s)
	}
	fmt.Printf("%-8s  precision %.2f%%, recall %.2f%%: %d found, %d missed, %d false, %d clean, %d in the band\n",
		check, 100*s.precision(), 100*s.recall(), s.found, s.missed, s.falseAlarms, s.clean, s.inBand)
	if min(s.precision(), s.recall()) < leastAccuracy {
		t.Errorf("precision and recall must each be at least %g", leastAccuracy)
	}
	if s.found+s.missed == 0 {
		t.Error("no board has this fault, so nothing was measured")
	}
}

func scorePatches(t *testing.T, trials []trial) {
	var faulty, cleaned, worsened int
	for _, trial := range trials {
		if len(trial.before) > 0 {
			faulty++
		}
		if len(trial.before) > 0 && len(trial.after) == 0 {
			cleaned++
		}
		if trial.added {
			worsened++
		}
	}
	fmt.Printf("patch     cleans %.2f%% of faulty boards (%d of %d), and adds a finding to %d\n", 100*share(cleaned, faulty), cleaned, faulty, worsened)
	if share(cleaned, faulty) < leastCleaned || worsened > 0 {
		t.Errorf("one patch must clean at least %g of faulty boards, and add a finding to none", leastCleaned)
	}
}

func scoreFixes(t *testing.T, trials []trial) {
	var tried, bad int
	for _, trial := range trials {
		tried, bad = tried+trial.fixes, bad+trial.badFixes
	}
	fmt.Printf("fix       %d of %d, each applied alone, remove their finding and add none\n", tried-bad, tried)
	if bad > 0 || tried == 0 {
		t.Error("there must be fixes, and each must work alone")
	}
}

func writeEvidence(t *testing.T, e evidence, trials []trial) {
	var pairs []trial
	for _, trial := range trials {
		if len(trial.complaints) > 0 {
			if err := e.explain(t.Context(), trial); err != nil {
				t.Fatal(err)
			}
		}
		if trial.patched != nil && len(pairs) < setting(t, "ACCURACY_PAIRS", "0") {
			pairs = append(pairs, trial)
		}
	}
	for some := range slices.Chunk(pairs, pairsPerSheet) {
		if err := e.contactSheet(t.Context(), some); err != nil {
			t.Fatal(err)
		}
	}
	fmt.Println("Pictures and reasons are in", e.folder)
}
