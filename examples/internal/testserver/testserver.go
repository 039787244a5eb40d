// Package testserver runs a real server on the loopback address, or a bot, for one test.
package testserver

import (
	"database/sql"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dicerace/dicerace/examples/internal/check"
)

// Host is the only address that a test server may listen on.
const Host = "127.0.0.1"

// Find returns the path of a program that has a Debian package of the same name.
// Without it the test is skipped, or fails if DICERACE_REQUIRE_SERVERS is set.
func Find(t *testing.T, program string) string {
	t.Helper()
	for _, name := range []string{program, "/usr/sbin/" + program} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	stop := t.Skipf
	if os.Getenv("DICERACE_REQUIRE_SERVERS") != "" {
		stop = t.Fatalf
	}
	stop("this test needs %[1]s; on Debian, run: apt-get install %[1]s", program)
	return ""
}

// starting keeps programs from starting while FreePort listens. A new process holds its
// parent's sockets for a moment, and Await would take that for the server.
var starting sync.Mutex

// FreePort returns a port of Host that nothing listened on a moment ago.
func FreePort(t *testing.T) string {
	t.Helper()
	starting.Lock()
	defer starting.Unlock()
	listener, err := net.Listen("tcp", net.JoinHostPort(Host, "0"))
	check.NoError(t, err)
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	check.NoError(t, err)
	return port
}

// A Process is a running program.
type Process struct {
	t          *testing.T
	cmd        *exec.Cmd
	outputFile string
	exited     chan struct{}
}

// Run starts a program. It is killed at the end of the test at the latest, and its
// output is logged if the test failed.
func Run(t *testing.T, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{t, cmd, filepath.Join(t.TempDir(), "output"), make(chan struct{})}
	output, err := os.Create(p.outputFile)
	check.NoError(t, err)
	defer output.Close()
	cmd.Stderr = output
	if cmd.Stdout == nil {
		cmd.Stdout = output
	}
	starting.Lock()
	defer starting.Unlock()
	check.NoError(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // ExitStatus tells how it ended
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.Stop(os.Kill)
		if t.Failed() {
			t.Logf("%v printed:\n%s", cmd, p.Output())
		}
	})
	return p
}

// Output returns all that the program has printed so far.
func (p *Process) Output() string {
	output, err := os.ReadFile(p.outputFile)
	check.NoError(p.t, err)
	return string(output)
}

// AwaitOutput waits until the program has printed some words.
func (p *Process) AwaitOutput(words string) {
	p.t.Helper()
	Eventually(p.t, "the output "+words, func() bool { return strings.Contains(p.Output(), words) })
}

// Signal sends the program a signal, unless it has exited already.
func (p *Process) Signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

// Stop sends the program a signal, and returns its exit status.
func (p *Process) Stop(signal os.Signal) int {
	p.t.Helper()
	p.Signal(signal)
	return p.ExitStatus()
}

// SignalWithCopies sends one order to stop as a wrapper may, in several signals. They come far
// enough apart that the program has taken in each before the next.
func (p *Process) SignalWithCopies(signal os.Signal) {
	for range 5 {
		p.Signal(signal)
		time.Sleep(20 * time.Millisecond)
	}
}

// EndedBySignal is the exit status of a program that did not catch a signal.
const EndedBySignal = -1

// StopByRepeating sends the program a signal until it exits, and returns its exit status.
func (p *Process) StopByRepeating(signal os.Signal) int {
	p.t.Helper()
	Eventually(p.t, "the program to exit", func() bool {
		p.Signal(signal)
		select {
		case <-p.exited:
			return true
		default:
			return false
		}
	})
	return p.ExitStatus()
}

// ExitStatus waits for the program to exit, which must take it under ten seconds.
func (p *Process) ExitStatus() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(10 * time.Second):
		p.t.Fatalf("%v has not exited", p.cmd)
	}
	return p.cmd.ProcessState.ExitCode()
}

// Eventually waits until something has happened.
func Eventually(t *testing.T, what string, hasHappened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !hasHappened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// Await waits until a port of Host takes connections, and returns its address.
func Await(t *testing.T, port string) (address string) {
	t.Helper()
	address = net.JoinHostPort(Host, port)
	Eventually(t, "a server at "+address, func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return address
}

// Query returns the one value that a statement gives for a bot's file, while a bot may be using it.
func Query(t *testing.T, file, statement string) (value string) {
	t.Helper()
	db, err := sql.Open("sqlite", file+"?_busy_timeout=10000")
	check.NoError(t, err)
	defer db.Close()
	check.NoError(t, db.QueryRow(statement).Scan(&value))
	return value
}

// Lock holds a bot's file as another program would, so that the bot can store nothing.
func Lock(t *testing.T, file string) (unlock func()) {
	t.Helper()
	db, err := sql.Open("sqlite", file+"?_txlock=immediate&_busy_timeout=10000")
	check.NoError(t, err)
	lock, err := db.Begin()
	check.NoError(t, err)
	return func() { check.NoError(t, errors.Join(lock.Rollback(), db.Close())) }
}

// CopyOfGolden returns a copy of a file that an earlier bot wrote, and that is never
// regenerated. The test must be in a folder directly below the module's.
func CopyOfGolden(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	check.NoError(t, os.CopyFS(dir, os.DirFS("../bot/testdata")))
	return filepath.Join(dir, name)
}
