package importer_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/fleet"
	"simdesk/app/domain/oplog"
	"simdesk/app/engine"
	"simdesk/app/platform/sheet"
	"simdesk/app/platform/store"
	"simdesk/app/work/batch"
	"simdesk/app/work/importer"
	"simdesk/views/i18n"
	"simdesk/views/imports"
)

type world struct{ *apptest.World }

func newWorld(t *testing.T) world {
	w := world{apptest.New(t, "2026-03-10 10:00")}
	w.Sell(apptest.Months("M", 1, 1000), apptest.Months("Y", 12, 1000), apptest.Days("D", 30, 500), apptest.AddOn("X", 100))
	return w
}

func (w world) preview(kind importer.Kind, f sheet.File) *importer.Import {
	w.T.Helper()
	made, err := w.Imports.Preview(w.Ctx, apptest.Staff, importer.Upload{Kind: kind, Name: "fleet.csv", File: f, Account: "mobile"})
	require.NoError(w.T, err)
	return made
}

func (w world) confirm(made *importer.Import) *importer.Import {
	w.T.Helper()
	require.NoError(w.T, w.Imports.Confirm(w.Ctx, apptest.Staff, made.ID))
	w.Settle()
	done, err := importer.Find(w.Ctx, w.DB, made.ID)
	require.NoError(w.T, err)
	require.True(w.T, done.Batch.Finished())
	return done
}

func (w world) load(kind importer.Kind, contents string) *importer.Import {
	w.T.Helper()
	done := w.confirm(w.preview(kind, text(contents)))
	require.NotContains(w.T, w.Logged(), "part of an import failed")
	return done
}

func (w world) listed(from *importer.Import, list importer.List) (rows []string) {
	page, err := importer.Findings(w.Ctx, w.DB, from.ID, list, store.PageRequest{})
	require.NoError(w.T, err)
	for _, finding := range page.Items {
		if list == importer.BadRows {
			rows = append(rows, problem(finding.Row))
		} else {
			rows = append(rows, fmt.Sprint(finding.Line, finding.Changes))
		}
	}
	return rows
}

func manyCards(n int) sheet.File {
	var rows strings.Builder
	rows.WriteString("iccid,device_no\n")
	for i := range n {
		fmt.Fprintf(&rows, "898604%014d,D%d\n", i+1, i%(n/3))
	}
	return file(rows.String())
}

func TestCardsAreWrittenOnlyOnceConfirmedAndOnlyOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const contents = "iccid,msisdn,customer,tags,device_no\n$A,1064800000001,远山,\"north, meters\",G1\n$B,,远山,,G1\n$C\nnonsense\n"
	made := w.preview(importer.Cards, text(contents))
	w.Settle()
	assert.Equal(t, importer.Summary{New: 3, Bad: 1, Devices: 1, Customers: 1}, made.Summary)
	assert.Zero(t, w.Number("select count(*) from holders"))

	assert.Equal(t, batch.Tally{Succeeded: 3, Failed: 1}, w.confirm(made).Batch.Tally)
	assert.Equal(t, w.Card(cardA).HolderID, w.Card(cardB).HolderID)
	assert.Empty(t, w.Card(cardC).Holds.List())
	assert.EqualValues(t, 2, w.Number("select count(*) from tags"))

	logged := w.Number("select count(*) from operations where subject_id is not null")
	assert.Equal(t, importer.Summary{Unchanged: 3, Bad: 1}, w.load(importer.Cards, contents).Summary)
	assert.Equal(t, logged, w.Number("select count(*) from operations where subject_id is not null"))
}

func TestKnownCardsChangeAndBlanksEraseNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	unicom := w.AddAccount("unicom", "unicom")
	w.load(importer.Cards, "iccid,msisdn,customer,tags,account\n$A,1064800000001,old,north,\n$B,,,,unicom\n")
	done := w.load(importer.Cards, "iccid,msisdn,customer,tags,device_no,account\n$A,,new,south,G1,unicom\n$B\n$C,,,,G1\n")
	assert.Equal(t, []string{"2 [{account mobile unicom} {tags north north, south} {device_no  G1} {customer old new}]"}, w.listed(done, importer.Changes))
	a := w.Card(cardA)
	assert.Equal(t, []any{"1064800000001", "new", unicom.ID, w.Card(cardC).HolderID}, []any{a.MSISDN, a.Customer, a.AccountID, a.HolderID})
	assert.Equal(t, unicom.ID, w.Card(cardB).AccountID, "the file's account moves no card")
	assert.Len(t, w.Entries(oplog.Edited), 1)
}

func TestRowsThatTheFleetForbids(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.AddAccount("telecom", "telecom")
	cards := w.AddCards("mobile", 3)
	w.Order(cards[0], "M")
	w.AddDevice("SPENT", cards[1])
	w.Order("SPENT", "M")
	w.Read(cards[1], 1000)
	w.AddDevice("FULL", w.AddCards("mobile", fleet.MaxDeviceCards-1)...)

	done := w.load(importer.Cards, strings.Join([]string{
		"iccid,msisdn,device_no,account", cards[0] + ",,G1,", cards[1] + ",,G1,", cards[2] + ",,SPENT,",
		w.NextICCID() + ",,FULL,", w.NextICCID() + ",,FULL,", w.NextICCID() + ",,,nowhere", "$A,,,telecom", "$B,1410000000001,,telecom", "$C,1410000000001,,telecom",
	}, "\n"))
	assert.Equal(t, []string{
		"2 device_no card_has_packages", "3 device_no card_in_device", "4 device_no device_would_stop", "6 device_no device_full",
		"7 account account_unknown", "8 msisdn msisdn_needed", "10 msisdn msisdn_repeated",
	}, w.listed(done, importer.BadRows))
	assert.Equal(t, batch.Tally{Succeeded: 2, Failed: 7}, done.Batch.Tally)
}

func TestRowsAreJudgedAgainWhenWritten(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.load(importer.Cards, "iccid\n$A\n")
	made := w.preview(importer.Cards, text("iccid,device_no\n$A,G1\n$B,\n"))
	w.Order(cardA, "M")
	w.load(importer.Cards, "iccid\n$B\n")
	done := w.confirm(made)
	assert.Equal(t, []string{"2 device_no card_has_packages"}, w.listed(done, importer.BadRows))
	assert.Equal(t, batch.Tally{Succeeded: 1, Failed: 1}, done.Batch.Tally)
}

func TestDownloadedBadRowsAreStillBad(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	made := w.preview(importer.Cards, workbook(t, nil, []any{"iccid", "customer"}, []any{8.98606e19, "=1+1"}))
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		var download strings.Builder
		require.NoError(t, importer.WriteBadRows(w.Ctx, w.DB, &download, format, made, imports.Words(i18n.Chinese)))
		rows, err := read(importer.Cards, file(download.String()))
		require.NoError(t, err)
		assert.Equal(t, []string{"2 iccid rounded_by_excel"}, rows)
		if format == sheet.CSV {
			rows, err = read(importer.Cards, file(strings.Replace(download.String(), "8.98606E+19", cardB, 1)), importer.ICCID, importer.Customer)
			require.NoError(t, err)
			assert.Equal(t, []string{cardB + "|=1+1"}, rows)
		}
	}
}

func TestAnImportCarriesOnAfterItsWorkerDies(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	const cards = 3 * engine.BatchSize
	made := w.preview(importer.Cards, manyCards(cards))
	require.NoError(t, w.Imports.Confirm(w.Ctx, apptest.Staff, made.ID))
	w.Exec(`create function die() returns trigger language plpgsql as 'begin perform pg_terminate_backend(pg_backend_pid()); return new; end';
		create trigger die before update on batches for each row execute function die()`)
	_, err := w.Imports.Step(w.Ctx)
	require.Error(t, err)
	assert.Zero(t, w.Number("select count(*) from holders"))
	w.Exec("drop trigger die on batches")

	var workers sync.WaitGroup
	for range 3 {
		workers.Go(func() {
			for more := true; more; {
				var err error
				more, err = w.Imports.Step(w.Ctx)
				assert.NoError(t, err)
			}
		})
	}
	workers.Wait()
	assert.EqualValues(t, cards, w.Number("select count(*) from cards"))
	assert.EqualValues(t, cards/3, w.Number("select count(*) from devices"))
	assert.EqualValues(t, cards, w.Number("select succeeded from batches where finished_at is not null"))
}

func TestAPartThatAlwaysFailsIsGivenUp(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Exec("alter table customers add check (name <> 'poison')")
	done := w.confirm(w.preview(importer.Cards, text("iccid,customer\n$A,poison\n")))
	assert.Equal(t, []string{"2  row_not_written"}, w.listed(done, importer.BadRows))
}

func TestCancellingLeavesTheRestUnwritten(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	made := w.preview(importer.Cards, text("iccid\n$A\n"))
	require.NoError(t, w.Imports.Confirm(w.Ctx, apptest.Staff, made.ID))
	_, err := w.Batches.Cancel(w.Ctx, apptest.Staff, w.Number("select batch_id from imports"))
	require.NoError(t, err)
	assert.Equal(t, batch.Tally{Cancelled: 1}, w.confirm(made).Batch.Tally)
	assert.Zero(t, w.Number("select count(*) from cards"))
}

func TestAbandonedImportsAreRemoved(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	kept := w.load(importer.Cards, "iccid\n$A\n")
	w.preview(importer.Cards, text("iccid\n$B\n"))
	_, err := w.Imports.Preview(w.Ctx, apptest.Staff, importer.Upload{Kind: importer.Cards, File: text("iccid,imei\n$C\nimei,iccid\n")})
	apptest.Refused(t, err, "error.second_header")
	w.Wait(importer.PreviewLife)
	assert.Equal(t, kept.ID, w.Number("select sum(id) from imports"))
	assert.Zero(t, w.Number("select count(*) from import_parts"))
}
