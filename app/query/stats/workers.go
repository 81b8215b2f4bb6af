package stats

import (
	"context"
	"crypto/rand"
	"log/slog"
	"os"
	"time"

	"github.com/uptrace/bun"

	"simdesk/app/platform/store"
)

// Heartbeats run on real time, also in a sandbox.
const (
	beatInterval = 5 * time.Second
	lostAfter    = 3 * beatInterval
	// forgetAfter is how long a worker that died stays on the list.
	forgetAfter = 10 * time.Minute
)

// Worker is a process that works jobs, or did until lately.
type Worker struct {
	Host  string `json:"host"`
	PID   int    `json:"pid" bun:"pid"`
	Alive bool   `json:"alive"`
	// UpSeconds is how long it had run at its last heartbeat, and SilentSeconds the time since.
	UpSeconds     float64 `json:"up_seconds"`
	SilentSeconds float64 `json:"silent_seconds"`
}

// WorkersAlive counts the workers whose heartbeats are coming in.
func (s *Snapshot) WorkersAlive() (alive int) {
	for _, w := range s.Workers {
		if w.Alive {
			alive++
		}
	}
	return alive
}

// Heartbeat keeps this process on the list of workers until ctx ends, and then takes it off.
func Heartbeat(ctx context.Context, db *store.DB, log *slog.Logger) {
	id := rand.Text()
	host, _ := os.Hostname() // Without one, the list shows the process id alone.
	for ticks := time.Tick(beatInterval); ctx.Err() == nil; {
		_, err := db.ExecContext(ctx, `delete from workers where seen_at < now() - make_interval(secs => ?3);
			insert into workers values (?0, ?1, ?2, now(), now()) on conflict (id) do update set seen_at = now()`,
			id, host, os.Getpid(), forgetAfter.Seconds())
		if err != nil && ctx.Err() == nil {
			log.Error("the heartbeat failed", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-ticks:
		}
	}
	grace, stop := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer stop()
	_, _ = db.ExecContext(grace, "delete from workers where id = ?", id) // Failing that, it shows as lost for a while.
}

func workers(ctx context.Context, db bun.IDB) ([]Worker, error) {
	all := []Worker{}
	err := db.NewRaw(`select host, pid, seen_at > now() - make_interval(secs => ?) as alive,
			extract(epoch from seen_at - started_at)::float8 as up_seconds, greatest(0, extract(epoch from now() - seen_at))::float8 as silent_seconds
		from workers where seen_at > now() - make_interval(secs => ?) order by host, pid`,
		lostAfter.Seconds(), forgetAfter.Seconds()).Scan(ctx, &all)
	return all, err
}
