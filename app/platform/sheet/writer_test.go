package sheet_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"simdesk/app/platform/sheet"
)

func writeSample(t *testing.T, format sheet.Format) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	w, err := sheet.NewWriter(&file, format, "ICCID", "客户", "MB", "时间")
	require.NoError(t, err)
	at := time.Date(2026, 3, 1, 0, 0, 10, 999, time.FixedZone("", 8*3600))
	require.NoError(t, w.Write(sheet.Identifier("89860625000000000014"), sheet.Text("=1+1"), sheet.Number(-1.5), sheet.Time(at)))
	require.NoError(t, w.Write(sheet.Identifier(""), sheet.Text(`'喆, "x" _x0041_`), sheet.Number(0), sheet.Time(time.Time{})))
	require.NoError(t, w.Finish())
	require.NoError(t, w.Close())
	return &file
}

func TestCSVKeepsDigitsAndDisarmsFormulas(t *testing.T) {
	assert.Equal(t, "\uFEFFICCID,客户,MB,时间\n"+
		"89860625000000000014\t,'=1+1,-1.5,2026-03-01 00:00:10\n"+
		`,"'喆, ""x"" _x0041_",0,`+"\n", writeSample(t, sheet.CSV).String())
}

// writeColumn writes one cell to a row.
func writeColumn(t *testing.T, format sheet.Format, cells ...sheet.Cell) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	w, err := sheet.NewWriter(&file, format, "title")
	require.NoError(t, err)
	for _, cell := range cells {
		require.NoError(t, w.Write(cell))
	}
	require.NoError(t, w.Finish())
	require.NoError(t, w.Close())
	return &file
}

func TestCSVMarksTheTextThatASpreadsheetWouldTurnIntoAValue(t *testing.T) {
	values := []string{
		"007", "622202123456789012", "1,234", "1E5", "12%", "(12)", "¥12.50", "１２３", "1/2", "3-1", "2026年3月", "10:30", "9:00 PM", "Mar 5", "TRUE", "Err:502",
	}
	for _, text := range values {
		assert.Contains(t, writeColumn(t, sheet.CSV, sheet.Text(text)).String(), text+"\t")
	}
	for _, text := range []string{"30 天 2GB", "3 号楼", "May", "M-1G", "示例水务"} {
		assert.NotContains(t, writeColumn(t, sheet.CSV, sheet.Text(text)).String(), "\t", text)
	}
}

func TestADayIsADateInBothFormats(t *testing.T) {
	day := sheet.Day(time.Date(2026, 3, 1, 0, 30, 0, 0, time.FixedZone("", 8*3600)))
	assert.Equal(t, "\uFEFFtitle\n2026-03-01\n", writeColumn(t, sheet.CSV, day).String())
	book, err := excelize.OpenReader(writeColumn(t, sheet.XLSX, day))
	require.NoError(t, err)
	for raw, want := range map[bool]string{false: "2026-03-01", true: "46082"} {
		got, err := book.GetCellValue("Sheet1", "A2", excelize.Options{RawCellValue: raw})
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestTextIsReadAsItWasWritten(t *testing.T) {
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		for _, text := range []string{"=1+1", "'=1+1", "'甲", "-5", "007", "Err:502"} {
			file := bytes.NewReader(writeColumn(t, format, sheet.Text(text)).Bytes())
			table, err := sheet.Open(sheet.File{ReaderAt: file, Size: file.Size(), Encoding: sheet.UTF8}, func(sheet.Row) int { return 1 })
			require.NoError(t, err)
			assert.Equal(t, text, table.First[0].At(0).Text, format)
			table.Close()
		}
	}
}

func TestXLSXTypesItsCells(t *testing.T) {
	book, err := excelize.OpenReader(writeSample(t, sheet.XLSX))
	require.NoError(t, err)
	rows, err := book.GetRows("Sheet1")
	require.NoError(t, err)
	assert.Equal(t, [][]string{
		{"ICCID", "客户", "MB", "时间"},
		{"89860625000000000014", "=1+1", "-1.5", "2026-03-01 00:00:10"},
		{"", `'喆, "x" _x0041_`, "0"},
	}, rows)
	for cell, isText := range map[string]bool{"A2": true, "B2": true, "C2": false, "D2": false} {
		kind, err := book.GetCellType("Sheet1", cell)
		require.NoError(t, err)
		assert.Equal(t, isText, kind == excelize.CellTypeInlineString, cell)
	}
}

func TestXLSXPastTheRowLimitSendsNothing(t *testing.T) {
	var file bytes.Buffer
	w, err := sheet.NewWriter(&file, sheet.XLSX, "ICCID")
	require.NoError(t, err)
	for range sheet.MaxXLSXRows {
		require.NoError(t, w.Write())
	}
	require.ErrorIs(t, w.Write(), sheet.ErrTooManyRows)
	require.NoError(t, w.Close())
	assert.Zero(t, file.Len())
}

func TestEscapingIsReversibleAndLeavesNoFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("''=+-@＝ \t\r\na1喆"))).Draw(t, "text")
		assert.Equal(t, text, sheet.Unescape(sheet.Escape(text)))
		assert.NotRegexp(t, `^[=+\-@＝\s]`, sheet.Escape(text))
	})
}
