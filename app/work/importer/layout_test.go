package importer_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"simdesk/app/platform/sheet"
	"simdesk/app/work/importer"
)

func notesOf(t *testing.T, f sheet.File) importer.Notes {
	t.Helper()
	notes, err := importer.Read(importer.Cards, f, readAt, func(*importer.Row) error { return nil })
	require.NoError(t, err)
	return notes
}

// merging merges blocks of cells such as "A1:B1".
func merging(blocks ...string) func(*excelize.File) error {
	return func(book *excelize.File) (err error) {
		for _, block := range blocks {
			first, last, _ := strings.Cut(block, ":")
			err = errors.Join(err, book.MergeCell("Sheet1", first, last))
		}
		return err
	}
}

func TestAHeaderOfTwoRows(t *testing.T) {
	t.Parallel()
	values := []any{1, cardA, "1064800000001", "远山"}
	for name, f := range map[string]sheet.File{
		"the customer merged down": workbook(t, merging("A1:D1", "A2:A3", "B2:C2", "D2:D3"),
			[]any{"出库单"}, []any{"序号", "卡信息", nil, "客户"}, []any{nil, "ICCID", "号码"}, values),
		"the ICCID merged down": workbook(t, merging("A1:A2", "B1:B2", "C1:D1"),
			[]any{"序号", "ICCID", "资料"}, []any{nil, nil, "号码", "客户"}, values),
		"saved as text":       text("出库单,,,\n序号,卡信息,,客户\n,ICCID,号码,\n1,$A,1064800000001,远山\n"),
		"with a shorter line": text("序号,卡信息,,客户\n,ICCID,号码\n1,$A,1064800000001,远山\n"),
	} {
		rows, err := read(importer.Cards, f, importer.ICCID, importer.MSISDN, importer.Customer)
		require.NoError(t, err, name)
		assert.Equal(t, []string{cardA + "|1064800000001|远山"}, rows, name)
		assert.Equal(t, importer.Notes{Ignored: []string{"序号"}, Untitled: []string{}}, notesOf(t, f), name)
	}

	unread := workbook(t, merging("A1:A2", "B1:C1"), []any{"ICCID", "地址"}, []any{nil, "省", "市"}, []any{cardA, "浙江", "杭州"})
	assert.Equal(t, []string{"省", "市"}, notesOf(t, unread).Ignored)

	rows, err := read(importer.Packages, text("ICCID,套餐信息,\n,套餐编码,已用流量(MB)\n$A,M,7\n"), importer.PackageCode, importer.UsedMB)
	require.NoError(t, err)
	assert.Equal(t, []string{"M|7"}, rows, "neither row is a header alone")
}

func TestWhatStandsAboveAHeaderIsNoPartOfIt(t *testing.T) {
	t.Parallel()
	rows, err := read(importer.Cards, text("客户：,远山\n,iccid\n1,$A\n"), importer.Customer)
	require.NoError(t, err)
	assert.Equal(t, []string{""}, rows)

	rows, err = read(importer.Cards, text("Cards,March,all regions\niccid,customer\n$A,Acme, Ltd\n"))
	require.NoError(t, err)
	assert.Equal(t, []string{"3  row_too_wide"}, rows)
}

func TestUntitledColumnsAndHiddenRowsAreNoted(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{"B"}, notesOf(t, text("iccid,,customer,\n$A,,x,\n$B,stray,y,\n")).Untitled)
	hideOne := func(book *excelize.File) error { return book.SetRowVisible("Sheet1", 3, false) }
	f := workbook(t, hideOne, []any{nil, "iccid"}, []any{1, cardA}, []any{2, cardB, nil, "stray"})
	assert.Equal(t, importer.Notes{Ignored: []string{}, Untitled: []string{"A", "D"}, HiddenRows: 1}, notesOf(t, f))
}

func TestTotalsArePassedOver(t *testing.T) {
	t.Parallel()
	const table = "批次,序号,ICCID,号码,客户\n,1,$A,,远山\n"
	for _, totals := range []string{",合计,,,", ",合计,1,1,", "合　计：,,1张,,", ",,共1张,,", ",Total,1 cards,,", ",,Total,1064800000001,"} {
		rows, err := read(importer.Cards, text(table+totals), importer.ICCID)
		require.NoError(t, err)
		assert.Equal(t, []string{cardA}, rows, totals)
	}
	for _, row := range []string{",,,,Total", ",2,,1064800000001,", ",合计,8.98606E+19,,"} {
		rows, err := read(importer.Cards, text(table+row), importer.ICCID)
		require.NoError(t, err)
		assert.Len(t, rows, 2, row)
	}
	rows, err := read(importer.Packages, workbook(t, nil,
		[]any{"序号", "ICCID", "套餐编码", "已用流量(MB)"}, []any{1, cardA, "M", 5}, []any{"合计", 1, 1, 5}), importer.UsedMB)
	require.NoError(t, err)
	assert.Equal(t, []string{"5"}, rows)
}

func TestANameMayBeWrappedInItsCell(t *testing.T) {
	t.Parallel()
	for _, f := range []sheet.File{
		text("iccid,customer,tags\n$A,\"Far Hill \r\nWater\tWorks\",\"north\nmeters\"\n"),
		workbook(t, nil, []any{"iccid", "customer", "tags"}, []any{cardA, "Far Hill\nWater\tWorks", "north\nmeters"}),
	} {
		rows, err := read(importer.Cards, f, importer.Customer, importer.Tags)
		require.NoError(t, err)
		assert.Equal(t, []string{"Far Hill Water Works|north, meters"}, rows)
	}
}

// It does not run in parallel, since it weighs the whole heap.
func TestBlankFieldsTakeNoMemory(t *testing.T) {
	commas := strings.Repeat(",", 250_000)
	f := text("iccid" + commas + "\n" + strings.Repeat("$A"+commas+"\n", 20))
	liveBytes := func() int64 {
		var heap runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&heap)
		return int64(heap.HeapAlloc)
	}
	before := liveBytes()
	_, err := importer.Read(importer.Cards, f, readAt, func(row *importer.Row) error {
		if row.Card != nil {
			assert.Less(t, liveBytes()-before, int64(40<<20))
		}
		return nil
	})
	require.NoError(t, err)
}
