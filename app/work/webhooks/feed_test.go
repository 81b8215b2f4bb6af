package webhooks_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/uptrace/bun"
	"pgregory.net/rapid"

	"simdesk/app/admin/backup"
	"simdesk/app/admin/install"
	"simdesk/app/dev/apptest"
	"simdesk/app/dev/historytest"
	"simdesk/app/domain/customer"
	"simdesk/app/domain/feed"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
	"simdesk/app/query/find"
)

var noon = apptest.Time("2026-03-10 12:00")

// reader follows the feed, and keeps the targets of what it has seen.
type reader struct {
	scope   customer.Scope
	request find.EventRequest
	seen    []string
}

func newReader(limit int) *reader {
	return &reader{scope: customer.Everyone, request: find.EventRequest{Limit: limit}}
}

func (r *reader) readPage(t require.TestingT, db *store.DB) (more bool) {
	require.NoError(t, feed.Number(context.Background(), db))
	page, err := find.Events(context.Background(), db, r.scope, r.request)
	require.NoError(t, err)
	require.LessOrEqual(t, len(page.Events), r.request.Limit)
	for _, event := range page.Events {
		r.seen = append(r.seen, event.Target)
	}
	r.request.After, err = feed.ParseCursor("after", page.Next.Cursor())
	require.NoError(t, err)
	return page.More
}

func (r *reader) catchUp(t require.TestingT, db *store.DB) []string {
	for more := true; more; {
		more = r.readPage(t, db)
	}
	return r.seen
}

func openAt(t *testing.T, url string) *store.DB {
	db, err := store.Open(t.Context(), url, clock.NewManual(noon))
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

func entriesFor(targets ...string) (entries []*oplog.Entry) {
	for _, target := range targets {
		entries = append(entries, &oplog.Entry{At: noon, Type: oplog.Ordered, Target: target})
	}
	return entries
}

func logTargets(t *testing.T, db *store.DB, targets ...string) {
	assert.NoError(t, db.Tx(t.Context(), func(tx bun.Tx) error { return oplog.Write(t.Context(), tx, entriesFor(targets...)...) }))
}

// writer is a transaction that stays open between the steps of a history.
type writer struct {
	tx      bun.Tx
	entries []*oplog.Entry
}

func TestReadersMissAndRepeatNothingHoweverTransactionsOverlap(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	db := openAt(t, storetest.MigratedURL(t))
	_, err := db.ExecContext(ctx, "insert into customers (id, name, created_at) values (1, 'a', now()), (2, 'b', now())")
	require.NoError(t, err)
	var serial int

	historytest.Check(t, func(trial historytest.Trial) {
		t := trial.Rapid
		require.NoError(t, feed.Number(ctx, db))
		head, err := feed.Head(ctx, db)
		require.NoError(t, err)
		readers := []*reader{newReader(500), newReader(37), newReader(11), newReader(23)}
		readers[2].scope = customer.Only(1)
		readers[3].request.Types = []oplog.Type{oplog.Expired}
		for _, r := range readers {
			r.request.After = head
		}
		var committed []*oplog.Entry
		serialOf := make(map[*oplog.Entry]int)
		writers := make([]*writer, 3)
		end := func(i int, commit bool) {
			if w := writers[i]; w != nil && commit {
				require.NoError(t, w.tx.Commit())
				committed = append(committed, w.entries...)
			} else if w != nil {
				require.NoError(t, w.tx.Rollback())
			}
			writers[i] = nil
		}
		defer func() {
			for i := range writers {
				end(i, false)
			}
		}()
		anyWriter := rapid.IntRange(0, len(writers)-1)

		t.Repeat(map[string]func(*rapid.T){
			"log": func(t *rapid.T) {
				i := anyWriter.Draw(t, "writer")
				if writers[i] == nil {
					tx, err := db.BeginTx(ctx, nil)
					require.NoError(t, err)
					writers[i] = &writer{tx: tx}
				}
				at := noon.Add(time.Duration(rapid.IntRange(-1, 1).Draw(t, "second")) * time.Second)
				entries := make([]*oplog.Entry, rapid.SampledFrom([]int{1, 2, 5, 230}).Draw(t, "entries"))
				for j := range entries {
					serial++
					entries[j] = &oplog.Entry{At: at, Type: []oplog.Type{oplog.Ordered, oplog.Expired}[serial%2], CustomerID: int64(serial % 3), Target: fmt.Sprint(serial)}
					serialOf[entries[j]] = serial
				}
				require.NoError(t, oplog.Write(ctx, writers[i].tx, entries...))
				writers[i].entries = append(writers[i].entries, entries...)
			},
			"end":  func(t *rapid.T) { end(anyWriter.Draw(t, "writer"), rapid.IntRange(0, 3).Draw(t, "commit") > 0) },
			"read": func(t *rapid.T) { readers[rapid.IntRange(0, len(readers)-1).Draw(t, "reader")].readPage(t, db) },
		})

		// Some transactions are still open, and must hold nothing back.
		all := readers[0].catchUp(t, db)
		byTarget := make(map[string]*oplog.Entry)
		for _, entry := range committed {
			byTarget[entry.Target] = entry
		}
		require.Equal(t, slices.Sorted(maps.Keys(byTarget)), slices.Sorted(slices.Values(all)))
		var overtaking int64
		for i := 1; i < len(committed); i++ {
			if serialOf[committed[i]] < serialOf[committed[i-1]] {
				overtaking++
			}
		}
		trial.Count("transactions that committed after a later one", overtaking)
		for _, r := range readers[1:] {
			var want []string
			for _, target := range all {
				entry := byTarget[target]
				if r.scope.Sees(entry.CustomerID) && (r.request.Types == nil || entry.Type == oplog.Expired) {
					want = append(want, target)
				}
			}
			require.Equal(t, want, r.catchUp(t, db), "every reader has the one order")
		}
	})
}

func TestRacingWritersAndReadersBehindPgBouncerAgreeBesideALongTransactionElsewhere(t *testing.T) {
	t.Parallel()
	elsewhere, err := pgx.Connect(t.Context(), storetest.URL(t))
	require.NoError(t, err)
	defer func() { assert.NoError(t, elsewhere.Close(context.Background())) }()
	_, err = elsewhere.Exec(t.Context(), "begin; select pg_current_xact_id()")
	require.NoError(t, err)
	db := openAt(t, storetest.ThroughPgBouncer(t, storetest.MigratedURL(t)))

	const writers, transactions, each = 4, 15, 60
	var writing, reading sync.WaitGroup
	for w := range writers {
		writing.Go(func() {
			for i := range transactions {
				targets := make([]string, each)
				for j := range targets {
					targets[j] = fmt.Sprintf("%d %03d", w, i*each+j)
				}
				logTargets(t, db, targets...)
			}
		})
	}
	written, stop := context.WithCancel(t.Context())
	readers := []*reader{newReader(50), newReader(500)}
	for _, r := range readers {
		reading.Go(func() {
			for written.Err() == nil {
				r.readPage(t, db)
			}
		})
	}
	writing.Wait()
	stop()
	reading.Wait()

	seen := readers[0].catchUp(t, db)
	assert.Equal(t, seen, readers[1].catchUp(t, db))
	require.Len(t, seen, writers*transactions*each)
	next := make([]int, writers)
	for _, target := range seen {
		w := int(target[0] - '0')
		require.Equal(t, fmt.Sprintf("%d %03d", w, next[w]), target, "each writer's entries come in its order")
		next[w]++
	}
}

func TestACursorFromBeforeOrAfterABackupGoesOnInTheRestoredDatabase(t *testing.T) {
	t.Parallel()
	url := storetest.MigratedURL(t)
	db, _, err := install.Open(t.Context(), url, install.Claim{})
	require.NoError(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), `insert into webhook_subscriptions (name, types, language, host, credentials, position)
		values ('shop', '{ordered}', 'en', '', '', 0)`)
	require.NoError(t, err)
	early := newReader(1)
	midway := newReader(1)
	late := newReader(1)
	logTargets(t, db, "a")
	early.catchUp(t, db)
	midway.catchUp(t, db)
	logTargets(t, db, "b", "c") // The backup finds these unnumbered.
	path := filepath.Join(t.TempDir(), "backup")
	require.NoError(t, backup.Write(t.Context(), url, path))
	logTargets(t, db, "lost", "lost too")
	midway.readPage(t, db)
	late.catchUp(t, db)
	var lastID int64
	require.NoError(t, db.NewRaw("select max(id) from operations").Scan(t.Context(), &lastID))

	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	url = storetest.URL(t)
	_, err = backup.Restore(t.Context(), url, file)
	require.NoError(t, err)
	restored := openAt(t, url)
	assert.Len(t, late.catchUp(t, restored), 5)
	logTargets(t, restored, "d")

	assert.Equal(t, []string{"a", "b", "c", "d"}, early.catchUp(t, restored))
	assert.Equal(t, []string{"a", "b", "c", "d"}, midway.catchUp(t, restored))
	assert.Equal(t, []string{"a", "b", "c", "lost", "lost too", "d"}, late.catchUp(t, restored))
	var (
		newID    int64
		pausedBy string
	)
	require.NoError(t, restored.NewRaw("select max(id), (select paused_by from webhook_subscriptions) from operations").Scan(t.Context(), &newID, &pausedBy))
	assert.Greater(t, newID, lastID, "no id is given out twice")
	assert.Equal(t, "restore", pausedBy)
}

func TestTheLogFromBeforeAnUpgradeComesFirstByTime(t *testing.T) {
	t.Parallel()
	dump, err := os.ReadFile("../../admin/install/testdata/schema-15.sql")
	require.NoError(t, err)
	url := storetest.URL(t)
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	_, err = conn.Exec(t.Context(), string(dump)+`reset search_path;
		insert into operations (at, type) select '2020-01-01'::timestamptz - n % 3 * interval '1 day', 'ordered' from generate_series(1, 700) n;
		update operations set target = id`)
	require.NoError(t, err)
	var want []string
	require.NoError(t, conn.QueryRow(t.Context(), "select array_agg(target order by at, id) from operations").Scan(&want))
	require.NoError(t, conn.Close(t.Context()))

	require.NoError(t, store.Migrate(t.Context(), url))
	db := openAt(t, url)
	logTargets(t, db, "new")
	assert.Equal(t, append(want, "new"), newReader(90).catchUp(t, db))
}
