package bot

import (
	"context"
	"sync"
	"time"
)

// closingTime is how long the jobs in a closed Queue have to finish.
const closingTime = 3 * time.Second

// A Queue is for an adapter's work that may be slow, and so must stay out of a callback
// of the service's library. Examples are using the store, which another program may
// have locked, and answering a press. For replies, use an [Outbox].
//
// One chat's jobs run in order, and a slow one holds up no other chat. The chat can be
// any key: give all jobs the same one, and they all run in order.
type Queue struct {
	ctx     context.Context // of the jobs
	cancel  context.CancelFunc
	workers sync.WaitGroup

	mu     sync.Mutex
	jobs   map[string][]func(context.Context) // by chat; the first is running
	closed bool
}

// NewQueue returns an empty queue, which must be closed after use.
func NewQueue() *Queue {
	ctx, cancel := context.WithCancel(context.Background())
	return &Queue{ctx: ctx, cancel: cancel, jobs: map[string][]func(context.Context){}}
}

// Add puts a job behind a chat's others, unless the queue is closed. It never blocks.
func (q *Queue) Add(chat string, job func(context.Context)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return
	}
	q.jobs[chat] = append(q.jobs[chat], job)
	if len(q.jobs[chat]) == 1 {
		q.workers.Go(func() {
			for job := job; job != nil; job = q.next(chat) {
				job(q.ctx)
			}
		})
	}
}

// next takes a chat's finished job off the queue, and returns the next one or nil.
func (q *Queue) next(chat string) func(context.Context) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs[chat] = q.jobs[chat][1:]
	if len(q.jobs[chat]) == 0 || q.ctx.Err() != nil {
		delete(q.jobs, chat)
		return nil
	}
	return q.jobs[chat][0]
}

// Len returns how many of a chat's jobs are unfinished. A Queue has no limit of its own,
// so check this before Add if users can make jobs faster than they run.
func (q *Queue) Len(chat string) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.jobs[chat])
}

// Close waits for the jobs to finish. After three seconds it cancels the context of
// those that are running, and drops the rest.
func (q *Queue) Close() {
	q.mu.Lock()
	q.closed = true
	q.mu.Unlock()

	deadline := time.AfterFunc(closingTime, q.cancel)
	defer deadline.Stop()
	defer q.cancel()
	q.workers.Wait()
}
