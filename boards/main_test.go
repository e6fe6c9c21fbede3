package boards_test

import (
	"flag"
	"os"
	"testing"
)

// TestMain seeds the property tests; -rapid.seed on the command line still wins.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}
