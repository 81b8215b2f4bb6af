package health

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/uptrace/bun"

	"simdesk/app/platform/fault"
)

// keptFor is how long saved errors stay. The alerts are their history.
const keptFor = 24 * time.Hour

// Source is the work that an internal error broke. The names are part of the API.
type Source string

// The sources that any program has. Other packages may name more.
const (
	Job Source = "job"
	// Request is a page or a call of the API.
	Request Source = "request"
)

// Errors sums up the internal errors of one source.
type Errors struct {
	Source Source `json:"source"`
	Count  int64  `json:"count"`
	// Detail is the last thing that PostgreSQL said. The text of any other error
	// could hold a secret, and is in the log only.
	Detail string `json:"detail"`
}

func (e Errors) plus(later Errors) Errors {
	later.Count += e.Count
	if later.Detail == "" {
		later.Detail = e.Detail
	}
	return later
}

// IsInternal reports whether err is a failure of ours. A refusal is none, nor is work that was called off.
func IsInternal(err error) bool {
	return err != nil && fault.As(err) == nil && !errors.Is(err, context.Canceled)
}

// CountError counts err if it IsInternal. It never waits for the database.
func (t *Tracker) CountError(source Source, err error) {
	if !IsInternal(err) {
		return
	}
	counted := Errors{Source: source, Count: 1}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		counted.Detail = refusal.Error()
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.unsaved == nil {
		t.unsaved = make(map[Source]Errors)
	}
	t.unsaved[source] = t.unsaved[source].plus(counted)
	t.sawDiskFull = t.sawDiskFull || problemOf(err) == DiskFull
}

// SaveErrors adds what was counted to the figures that all processes share,
// under the present minute. What cannot be saved is kept for the next try.
func (t *Tracker) SaveErrors(ctx context.Context, db bun.IDB, now time.Time) error {
	t.saving.Lock()
	defer t.saving.Unlock()
	for source, counted := range t.copyUnsaved() {
		_, err := db.ExecContext(ctx, `
			with swept as (delete from internal_errors where minute < ?4)
			insert into internal_errors values (?0, ?1, ?2, left(?3, 300)) on conflict (minute, source) do update
			set count = internal_errors.count + excluded.count, detail = coalesce(nullif(excluded.detail, ''), internal_errors.detail)`,
			now.Truncate(time.Minute), source, counted.Count, counted.Detail, now.Add(-keptFor))
		if err != nil {
			return fmt.Errorf("save the count of internal errors: %w", err)
		}
		t.forget(counted)
	}
	return nil
}

func (t *Tracker) copyUnsaved() map[Source]Errors {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maps.Clone(t.unsaved)
}

// forget takes off errors that are saved, and leaves those that came meanwhile.
func (t *Tracker) forget(saved Errors) {
	t.mu.Lock()
	defer t.mu.Unlock()
	rest := t.unsaved[saved.Source]
	rest.Count -= saved.Count
	t.unsaved[saved.Source] = rest
	if rest.Count == 0 {
		delete(t.unsaved, saved.Source)
	}
}

// ErrorsSince sums what any process saved since an instant, and what this one has yet to save.
// It has an entry for each source with errors, in the order of their names.
func (t *Tracker) ErrorsSince(ctx context.Context, db bun.IDB, since time.Time) ([]Errors, error) {
	var saved []Errors
	err := db.NewRaw("select source, count, detail from internal_errors where minute >= ? order by minute", since.Truncate(time.Minute)).Scan(ctx, &saved)
	if err != nil {
		return nil, fmt.Errorf("read the count of internal errors: %w", err)
	}
	sums := make(map[Source]Errors)
	for _, minute := range saved {
		sums[minute.Source] = sums[minute.Source].plus(minute)
	}
	for source, unsaved := range t.copyUnsaved() {
		sums[source] = sums[source].plus(unsaved)
	}
	return slices.SortedFunc(maps.Values(sums), func(a, b Errors) int { return cmp.Compare(a.Source, b.Source) }), nil
}
