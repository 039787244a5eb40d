// Package shutdown tells a bot when it has been ordered to stop.
package shutdown

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// sameOrderWithin is how long further signals count as copies of the first. The timeout command
// signals its child and then the child's whole group, and a wrapper that forwards signals can do the same.
const sameOrderWithin = time.Second

// Context returns a context that ends on Ctrl-C or SIGTERM. A signal that comes over a second
// after the first ends the program at once, since it may be unable to finish, as when its output is blocked.
//
// The caller cannot give the signals back sooner, because a copy could then kill a bot that is about to exit cleanly.
func Context() context.Context {
	ctx, stopCatching := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() { time.AfterFunc(sameOrderWithin, stopCatching) })
	return ctx
}
