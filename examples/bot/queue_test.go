package bot

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dicerace/dicerace/examples/internal/check"
)

// This runs in synctest's bubble, so its clock is exact and costs no time.
func TestQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, start := NewQueue(), time.Now()
		ended := make(chan string, 10)
		add := func(chat, name string, takes time.Duration) {
			q.Add(chat, func(ctx context.Context) {
				select {
				case <-time.After(takes):
				case <-ctx.Done():
				}
				ended <- fmt.Sprint(name, " ", time.Since(start))
			})
		}
		add("slow", "first", 2*time.Second)
		add("slow", "cancelled", time.Hour)
		add("slow", "dropped", 0)
		add("fast", "second", time.Second)
		add("fast", "third", 0)
		check.Equal(t, "Len", q.Len("slow"), 3)
		q.Close()
		add("fast", "too late", 0)
		synctest.Wait()

		close(ended)
		var order []string
		for job := range ended {
			order = append(order, job)
		}
		check.Equal(t, "jobs", order, []string{"second 1s", "third 1s", "first 2s", "cancelled 3s"})
		check.Equal(t, "chats remembered", len(q.jobs), 0)
	})
}
