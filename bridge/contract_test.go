package bridge_test

import (
	"maps"
	"os"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"boardshot/bridge"
	"boardshot/bridge/internal/store/storetest"
)

const postgresVariable = "TEST_POSTGRES_SERVER"

// newDatabase returns "" for SQLite.
func newDatabase(t *testing.T) string {
	if server := os.Getenv(postgresVariable); server != "" {
		return storetest.NewDatabase(t, server)
	}
	return ""
}

// These tests are the store's contract. By themselves they run on SQLite.
func TestTheContractOnPostgreSQL(t *testing.T) {
	t.Setenv(postgresVariable, storetest.Start(t).URL())
	for _, test := range []func(*testing.T){
		TestEveryRouteWithEveryToken, TestTokensRevokeThemselvesAndTheViewOutlivesItsSession, TestWhoSeesThePast,
		TestVersions, TestOneOfManyPatchesOfAVersionWins, TestOddIDsAreNotFound, TestAnUploadIsShownOnItsOwnBoardAlone,
		TestFiftyForcedShotsOnABudgetOfFive, TestARepeatIsFreeUntilTheBoardChanges, TestPastShots,
		TestOneLookAndOnePatchCleanABoardAcrossRestarts, TestEventsFollowAnotherSidecarAndEnd, TestTwoSidecarsShareEverything,
		TestANoteFollowsItsFaultAndKeepsItsPicture, TestNotesNeedNoBrowserAndHaveLimits, TestAnAgentHearsEachAnswerOnce,
		TestPruningSparesWhatIsNeeded, TestAFaultsEndIsLearntBeforeItsVersionIsPruned,
		TestAChangedNoteIsAChangedBoard, TestEachLookAtAPageIsAVersionWithItsEvidence,
	} {
		_, name, _ := strings.Cut(runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name(), ".Test")
		t.Run(name, test)
	}
}

func (s *sidecar) twin() *sidecar {
	other := &sidecar{t: s.t, config: s.config, stop: func() {}}
	other.restart()
	s.t.Cleanup(other.stop)
	return other
}

func TestTwoSidecarsShareEverything(t *testing.T) {
	one := start(t)
	both := []*sidecar{one, one.twin()}
	session := one.session(`{"board":"bakery"}`)
	if got := together(20, func(i int) answer {
		return both[i%2].call("POST", bakery+"/shots", session.Token, `{"force":true}`)
	}); !maps.Equal(got, map[int]int{200: 5, 429: 15}) {
		t.Errorf("a budget of 5 gave %v", got)
	}
	if got := together(10, func(i int) answer {
		return both[i%2].call("PATCH", bakery, admin, `{"version":1,"ops":`+widen+`}`)
	}); !maps.Equal(got, map[int]int{200: 1, 409: 9}) {
		t.Errorf("patches of one version gave %v", got)
	}
	for _, s := range both {
		s.call("GET", bakery+"/verdict?version=1", admin, "").want(200, `"fail"`)
		if list := s.call("GET", bakery+"/shots", admin, "").want(200).body; strings.Count(list, `"id"`) != 5 {
			t.Errorf("the timeline is %s", list)
		}
	}
	both[1].call("DELETE", "/v1/sessions/"+session.ID, admin, "").want(204)
	one.call("GET", bakery, session.Token, "").want(403, "revoked")
}

func TestOddIDsAreNotFound(t *testing.T) {
	s := startWithoutBrowser(t)
	for _, id := range []string{"%00", "%ff"} {
		for _, collection := range []string{"/shots/", "/notes/", "/assets/"} {
			s.call("GET", bakery+collection+id, admin, "").want(404)
		}
		s.call("DELETE", "/v1/sessions/"+id, admin, "").want(404)
	}
	s.call("POST", bakery+"/notes", admin, `{"text":"Hello","shot":"\u0000"}`).want(404)
	s.call("PATCH", bakery+"/notes/%00", admin, `{"resolved":true}`).want(404)
}

func TestSidecarsStartTogetherAndOutlastTheirDatabase(t *testing.T) {
	server := storetest.Start(t)
	s := start(t)
	s.config.Database = server.URL()
	var starting sync.WaitGroup
	for range 4 {
		starting.Go(func() {
			if b, err := bridge.New(t.Context(), s.config); err != nil || b.Close() != nil {
				t.Error(err)
			}
		})
	}
	starting.Wait()
	s.restart()
	s.call("PUT", bakery, admin, clipped).want(200)
	server.Stop()
	s.call("GET", "/readyz", "", "").want(503, "store")
	s.call("POST", bakery+"/shots", admin, "").want(503, "database")
	server.Resume()
	s.call("POST", bakery+"/shots", admin, "").want(200, "clipped:title")
	wantParts(t, must(bridge.CheckStore(t.Context(), s.config)), "PostgreSQL, boards: 1")

	s.config.Database = "mysql://me:sesame@db.invalid"
	if _, err := bridge.New(t.Context(), s.config); err == nil || strings.Contains(err.Error(), "sesame") {
		t.Errorf("got %v", err)
	}
}
