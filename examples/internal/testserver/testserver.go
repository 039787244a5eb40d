// Package testserver runs a real server on the loopback address for one test.
package testserver

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"testing"
	"time"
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

// FreePort returns a port of Host that nothing listened on a moment ago.
func FreePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", net.JoinHostPort(Host, "0"))
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	return port
}

// Run starts a program, and returns a function that kills it. It is killed at
// the end of the test at the latest, and its output is logged if the test failed.
func Run(t *testing.T, cmd *exec.Cmd) (kill func()) {
	t.Helper()
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	kill = func() {
		// Both report only that the program was killed, or had been already.
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	t.Cleanup(func() {
		kill()
		if t.Failed() {
			t.Logf("%v printed:\n%s", cmd, &output)
		}
	})
	return kill
}

// Await waits until a port of Host takes connections, and returns its address.
func Await(t *testing.T, port string) (address string) {
	t.Helper()
	address = net.JoinHostPort(Host, port)
	deadline := time.Now().Add(30 * time.Second)
	for {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			conn.Close()
			return address
		}
		if time.Now().After(deadline) {
			t.Fatalf("the server did not start: %v", err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}
