// Package check holds what the bots' tests share for checking results.
package check

import (
	"log"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A Test is a *testing.T or a *rapid.T.
type Test interface {
	Helper()
	Fatalf(format string, args ...any)
}

// NoError stops the test if there is an error.
func NoError(t Test, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Equal stops the test if two values differ.
func Equal[T any](t Test, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// Contains stops the test unless want is part of got.
func Contains(t Test, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Fatalf("%s: got %q, want it to contain %q", what, got, want)
	}
}

// CaptureLog collects the standard log until the end of the test.
func CaptureLog(t *testing.T) *strings.Builder {
	var logged strings.Builder
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return &logged
}
