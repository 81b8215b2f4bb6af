package health

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/uptrace/bun"
)

const (
	probeTimeout = 2 * time.Second
	// diskFullFor is how long the disk counts as full after a write found it so.
	// Meanwhile small writes may succeed, in pages that the database already has.
	diskFullFor = time.Minute
	// awayAfter is how many probes in a row must go unanswered before pages say so. One may only have met a busy moment.
	awayAfter = 3
)

// Problem is why the database cannot be written. The names are part of the API.
type Problem string

// The problems.
const (
	NoProblem Problem = ""
	DiskFull  Problem = "disk_full"
	ReadOnly  Problem = "read_only"
	// Away is a database that cannot be reached, or does not answer in time.
	Away Problem = "away"
	// Refusing is any other error from a write, such as a missing privilege.
	Refusing Problem = "refusing"
)

// Problems lists every problem.
var Problems = []Problem{DiskFull, ReadOnly, Away, Refusing}

// PostgreSQL's error codes.
const (
	diskFull            = "53100"
	readOnlyTransaction = "25006"
	queryCancelled      = "57014"
)

func problemOf(err error) Problem {
	refusal, answered := errors.AsType[*pgconn.PgError](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	statementFailed := answered && !connecting && refusal.SeverityUnlocalized == "ERROR"
	switch {
	case err == nil:
		return NoProblem
	case answered && refusal.Code == diskFull:
		return DiskFull
	case answered && refusal.Code == readOnlyTransaction:
		return ReadOnly
	case statementFailed && refusal.Code != queryCancelled:
		return Refusing
	default:
		return Away
	}
}

// ProblemOf says what an error from a write shows of the database.
func (t *Tracker) ProblemOf(err error) Problem {
	problem := problemOf(err)
	// PostgreSQL stops when its log finds no space, and so cannot say why.
	if problem == Away && t.measureDisk().lacks(logSegmentBytes) {
		return DiskFull
	}
	return problem
}

// Unwritable is what this process last knew, and asks the database nothing.
func (t *Tracker) Unwritable() Problem {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.sawDiskFull:
		return DiskFull
	case t.probed == Away && t.awayProbes < awayAfter:
		return NoProblem
	default:
		return t.probed
	}
}

// Probe tries a write, which also records the disk's figures. Callers that come at once share one.
func (t *Tracker) Probe(ctx context.Context, db *bun.DB) Problem {
	found, _, _ := t.probes.Do("", func() (any, error) { return t.probe(context.WithoutCancel(ctx), db), nil })
	return found.(Problem)
}

func (t *Tracker) probe(ctx context.Context, db *bun.DB) Problem {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	disk := t.measureDisk()
	t.mu.Lock()
	sawDiskFull := t.sawDiskFull || disk.lacks(leastFreeBytes)
	t.mu.Unlock()

	problem, err := writeProbe(ctx, db, disk, sawDiskFull)
	if err != nil {
		problem = t.ProblemOf(err)
	}
	// What was seen before the database stopped, or turned read-only, is the likely cause of that.
	if sawDiskFull {
		problem = DiskFull
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	t.probed = problem
	if sawDiskFull && err == nil {
		t.sawDiskFull = false
	}
	t.awayProbes++
	if problem != Away {
		t.awayProbes = 0
	}
	return problem
}

func writeProbe(ctx context.Context, db *bun.DB, disk *Disk, sawDiskFull bool) (Problem, error) {
	update := db.NewUpdate().Table("database_health").Set("probed_at = now()").Where("true").
		Returning("disk_full_at is not null, coalesce(disk_full_at > now() - make_interval(secs => ?), false)", diskFullFor.Seconds())
	if sawDiskFull {
		update.Set("disk_full_at = now()")
	}
	if disk != nil {
		update.Set("disk_measured_at = now(), disk_used_bytes = ?, disk_free_bytes = ?", disk.UsedBytes, disk.FreeBytes)
	}
	var wasFull, lately bool
	switch err := update.Scan(ctx, &wasFull, &lately); {
	case err != nil || !wasFull:
		return NoProblem, err
	case lately:
		return DiskFull, nil
	default:
		return NoProblem, confirmFreeSpace(ctx, db)
	}
}

// confirmFreeSpace ends the record of a full disk, if the server can write a new file of about a megabyte.
func confirmFreeSpace(ctx context.Context, db *bun.DB) error {
	_, err := db.ExecContext(ctx, `
		set local work_mem = '64kB';
		select count(*) from generate_series(1, 75000);
		update database_health set disk_full_at = null where disk_full_at <= now() - make_interval(secs => ?)`, diskFullFor.Seconds())
	return err
}
