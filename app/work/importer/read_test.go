package importer_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/sheet"
	"simdesk/app/work/importer"
	"simdesk/views/i18n"
	"simdesk/views/imports"
)

const cardA, cardB, cardC = "898604A1000000000011", "89860600000000000029", "8986110000000000003"

var readAt = apptest.Time("2026-04-01")

// named lets a fixture say $A for an ICCID.
var named = strings.NewReplacer("$A", cardA, "$B", cardB, "$C", cardC)

func file(contents string) sheet.File {
	return sheet.File{ReaderAt: strings.NewReader(contents), Size: int64(len(contents)), Encoding: sheet.UTF8}
}

func text(contents string) sheet.File { return file(named.Replace(contents)) }

// read sums up each row: a good one by the given columns, a bad one by its problem.
func read(kind importer.Kind, f sheet.File, columns ...importer.Column) (rows []string, err error) {
	_, err = importer.Read(kind, f, readAt, func(row *importer.Row) error {
		if row.Problem != nil {
			rows = append(rows, problem(row))
			return nil
		}
		var shown []string
		for _, column := range columns {
			shown = append(shown, row.Shown(kind, column))
		}
		rows = append(rows, strings.Join(shown, "|"))
		return nil
	})
	return rows, err
}

func problem(row *importer.Row) string {
	return fmt.Sprintf("%d %s %s", row.Line, row.Problem.Fault.Field, strings.TrimPrefix(row.Problem.Fault.Key, "error."))
}

func workbook(t testing.TB, fill func(*excelize.File) error, rows ...[]any) sheet.File {
	book := excelize.NewFile()
	for i, row := range rows {
		require.NoError(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	if fill != nil {
		require.NoError(t, fill(book))
	}
	saved, err := book.WriteToBuffer()
	require.NoError(t, err)
	return file(saved.String())
}

func TestCardsAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	clean := named.Replace("iccid,msisdn,customer\n$A,1064800000001,远山水表\n$C,1064800000002,\"Núñez, S.A.\"\n")
	gb, _ := simplifiedchinese.GB18030.NewEncoder().String(clean)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	asGB := func(contents string) sheet.File {
		f := file(contents)
		f.Encoding = sheet.GB18030
		return f
	}
	table := [][]any{{"三月出库"}, {}, {nil, "客户", "ICCID", "号码"}, {nil, "远山水表", cardA, 1064800000001}, {nil, "Núñez, S.A.", "'" + cardC, "1064800000002"}}
	for name, f := range map[string]sheet.File{
		"clean":                   file(clean),
		"GB18030":                 asGB(gb),
		"a mark over the choice":  asGB("\uFEFF" + clean),
		"UTF-16":                  file(wide),
		"carriage returns":        file(strings.ReplaceAll(clean, "\n", "\r")),
		"decomposed accents":      file(strings.ReplaceAll(clean, "ú", "u\u0301")),
		"title, gaps and totals":  text("出库单;;\r\n\r\n客户名称;ICCID（必填）;接入号\r\n远山水表;$A;1064800000001\r\n;;\r\nNúñez, S.A.;$C;1064800000002\r\n;合计;2\r\n"),
		"tabs and a blank column": text("ICCID\tnote\tMSISDN\tCustomer\n$A\t\t1064800000001\t远山水表\n$CF\t5\" tall\t1064800000002\tNúñez, S.A."),
		"marks against Excel":     text("iccid,msisdn,customer\n=\"$A\",\t1064800000001,远山水表\n`$C,\"=\"\"1064800000002\"\"\",\"Núñez, S.A.\"\n"),
		"as typed":                text(" Iccid , MSISDN,Customer\n８９８６ 04a1-0000 0000 0011, 1.064800000001E+12, 远山水表 ,\n$C,1064800000002.0, \"Núñez, S.A.\"\n"),
		"joined files":            text("iccid,msisdn,customer\n$A,1064800000001,远山水表\n\uFEFFiccid,msisdn,customer\n$C,1064800000002,\"Núñez, S.A.\"\n"),
		"a note over two lines":   text("iccid,卡号,msisdn,customer\n$A,\"one\ntwo\",1064800000001,远山水表\n$C,,1064800000002,\"Núñez, S.A.\"\n"),
		"a workbook":              workbook(t, nil, table...),
		"a workbook with a hidden twin": workbook(t, func(book *excelize.File) error {
			twin, err := book.NewSheet("old")
			require.NoError(t, err)
			require.NoError(t, book.CopySheet(0, twin))
			return book.SetSheetVisible("old", false)
		}, table...),
	} {
		rows, err := read(importer.Cards, f, importer.ICCID, importer.MSISDN, importer.Customer)
		require.NoError(t, err, name)
		assert.Equal(t, []string{cardA + "|1064800000001|远山水表", cardC + "|1064800000002|Núñez, S.A."}, rows, name)
	}
}

func TestBadRowsNameTheirLineAndColumn(t *testing.T) {
	t.Parallel()
	rows, err := read(importer.Cards, text(`iccid,customer,msisdn
8.98606E+19,a,
$A,"two
$C,lines",

$A,b,1.0648E+12
$A,Acme, Ltd,
$A,"Best" Meters,
$A,#N/A,
Printed by the old system
$B,fine
$B,again
`), importer.Customer)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"2 iccid rounded_by_excel", "3  row_misquoted", "6 msisdn rounded_by_excel", "7  row_too_wide", "8  row_misquoted",
		"9 customer cell_without_value", "10 iccid bad_iccid", "fine", "12 iccid card_repeated",
	}, rows)
}

func TestNumericCellsAreNeverGuessedAt(t *testing.T) {
	t.Parallel()
	rows, err := read(importer.Cards, workbook(t, func(book *excelize.File) error {
		padded, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("00000")})
		require.NoError(t, err)
		return book.SetCellStyle("Sheet1", "C4", "C4", padded)
	}, []any{"iccid", "imei", "device_no"}, []any{8.98606e19}, []any{cardA, 12345678901234}, []any{cardB, nil, 42}, []any{cardC, 861234567890123, 42},
	), importer.IMEI, importer.DeviceNo)
	require.NoError(t, err)
	assert.Equal(t, []string{"2 iccid rounded_by_excel", "3 imei cell_is_number", "4 device_no cell_is_number", "861234567890123|42"}, rows)
}

func TestWholeFilesAreRefused(t *testing.T) {
	t.Parallel()
	gb, _ := simplifiedchinese.GB18030.NewEncoder().String(named.Replace("iccid,customer\n$A,plain\n$B,远山水表\n"))
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: sheet.MaxUnpackedBytes + 1})
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	table := [][]any{{"iccid", "customer"}, {cardA, "x"}, {cardB}}

	for key, f := range map[string]sheet.File{
		"file_empty":         file(""),
		"file_without_rows":  file("iccid\n"),
		"file_undecodable":   file(gb),
		"file_too_large":     {Size: sheet.MaxFileBytes + 1},
		"file_too_long":      file("iccid\n" + strings.Repeat("1\n", sheet.MaxRows+1)),
		"row_too_long":       file("iccid\n" + strings.Repeat("1", 1<<20)),
		"too_many_columns":   text("iccid\n$A" + strings.Repeat(",", 2000) + "x\n"),
		"no_card_header":     text("$A\n$B\n"),
		"row_above_header":   text("$A\niccid\n$B\n"),
		"column_twice":       text("iccid,号码,msisdn\n$A,1,2\n"),
		"second_header":      text("iccid,customer\n$A,x\ncustomer,iccid\ny,$B\n"),
		"quote_unclosed":     text("iccid,customer\n$A,\"open\n$B,swallowed\n"),
		"workbook_old":       file("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"),
		"workbook_damaged":   file("PK\x03\x04 cut short"),
		"workbook_too_large": file(bomb.String()),
		"cells_merged":       workbook(t, func(book *excelize.File) error { return book.MergeCell("Sheet1", "B2", "B3") }, table...),
		"workbook_sheets": workbook(t, func(book *excelize.File) error {
			twin, err := book.NewSheet("more")
			require.NoError(t, err)
			return book.CopySheet(0, twin)
		}, table...),
	} {
		_, err := read(importer.Cards, f)
		apptest.Refused(t, err, "error."+key)
	}
	_, err = read(importer.Packages, text("iccid,package_code,used_gb\n$A,M,1\n"))
	apptest.Refused(t, err, "error.column_unit")
}

func saleCell(t *testing.T, separator string, column importer.Column, typed string) string {
	rows, err := read(importer.Packages, text(strings.ReplaceAll("iccid|package_code|"+string(column)+"\n$A|M|\""+typed+"\"\n", "|", separator)), column)
	require.NoError(t, err)
	return strings.TrimPrefix(rows[0], "2 "+string(column)+" ")
}

func TestDates(t *testing.T) {
	t.Parallel()
	for want, spellings := range map[string][]string{
		"2026-03-25 00:00:00": {"2026-03-25", "2026/3/25", "2026.3.25", "2026年3月25日", "２０２６－０３－２５", "20260325", "25/03/2026", "3/25/2026", "25-Mar-2026", "March 25, 2026"},
		"2026-03-25 14:05:00": {
			"2026-03-25 14:05", "2026-03-25T14:05:00.000", "2026-03-25T06:05:00Z", "2026-03-25 15:05:00+09:00", "20260325140500",
			"2026/3/25 下午2:05", "3/25/2026 2:05 PM", "2026年3月25日14时05分",
		},
		"":                  {"", "NULL", "0000-00-00 00:00:00"},
		"ordered_in_future": {"2026-04-02", "2026-04-01 00:01"},
		"date_ambiguous":    {"01/02/2026", "1.2.2026 10:00"},
		"date_serial":       {"46106", "46106.5"},
		"date_short_year":   {"26/3/25", "25.03.26 10:00"},
		"date_out_of_range": {"1970-01-01", "9999-12-31"},
		"date_unreadable":   {"2026-02-30", "2026-03", "2026-03-25 25:00", "2026-03-251:00", "13/13/2026", "soon"},
	} {
		for _, typed := range spellings {
			assert.Equal(t, want, saleCell(t, ",", importer.CreatedAt, typed), typed)
		}
	}
	for _, typed := range []string{"2026-03-31", "2026/3/31 0:00", "2026-03-30T16:00:00Z", "2026/3/31 23:59", "2026-03-31 24:00"} {
		assert.Equal(t, "2026-03-31 23:59:59", saleCell(t, ",", importer.ExpiresAt, typed), typed)
	}
}

func TestADayWithNoMidnightKeepsItsDate(t *testing.T) {
	t.Parallel()
	santiago, err := time.LoadLocation("America/Santiago")
	require.NoError(t, err)
	var shown []string
	f := text("iccid,package_code,activated_at,expires_at\n$A,M,2026-09-06,2026-09-06\n$A,M,2026-09-06 0:30,2026/9/6 0:00\n")
	_, err = importer.Read(importer.Packages, f, readAt.In(santiago), func(row *importer.Row) error {
		shown = append(shown, row.Shown(importer.Packages, importer.ActivatedAt)+" to "+row.Shown(importer.Packages, importer.ExpiresAt))
		return nil
	})
	require.NoError(t, err)
	const wholeDay = "2026-09-06 01:00:00 to 2026-09-06 23:59:59"
	assert.Equal(t, []string{wholeDay, wholeDay}, shown)
}

func TestSerialDatesInBothSystems(t *testing.T) {
	t.Parallel()
	for date1904, shift := range map[bool]float64{false: 0, true: -1462} {
		rows, err := read(importer.Packages, workbook(t, func(book *excelize.File) error {
			return book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904})
		}, []any{"iccid", "套餐编码", "生效时间", "到期时间", "已用流量（MB）"}, []any{cardA, 30, 46083.375 + shift, 46112 + shift, 1.234},
		), importer.PackageCode, importer.ActivatedAt, importer.ExpiresAt, importer.UsedMB)
		require.NoError(t, err)
		assert.Equal(t, []string{"30|2026-03-02 09:00:00|2026-03-31 23:59:59|1.234"}, rows)
	}
}

func TestAmounts(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"1234.5": "1234.5", "1,234.5": "1234.5", "1.234,5": "1234.5", "1 234,5": "1234.5", "1.2345E+03": "1234.5", "１２.５ MB": "12.5", "0": "0", "": "",
		"1,234": "amount_ambiguous", "1.234": "amount_ambiguous", "1 GB": "amount_unreadable", "-1": "amount_unreadable", "NaN": "amount_unreadable", "1e30": "out_of_range",
	} {
		assert.Equal(t, want, saleCell(t, ";", importer.UsedMB, typed), typed)
	}
	assert.Equal(t, "1.234", saleCell(t, ",", importer.UsedMB, "1.234"), "commas divide this file, so its decimal mark is the point")
}

func TestTemplatesAreUnderstoodInBothLanguages(t *testing.T) {
	t.Parallel()
	for _, language := range i18n.Languages {
		for kind, row := range map[importer.Kind]string{importer.Cards: "$A\n", importer.Packages: "$A,,M\n"} {
			var template strings.Builder
			require.NoError(t, importer.WriteTemplate(&template, sheet.CSV, kind, imports.Words(language)))
			notes, err := importer.Read(kind, text(template.String()+row), readAt, func(*importer.Row) error { return nil })
			require.NoError(t, err)
			assert.Empty(t, notes.Ignored)
			assert.Empty(t, i18n.Undefined("import_"+string(kind)+"_hint.", kind.Columns()...))
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"$A,M,2026/3/5 14:30,,2026年3月31日,\"1,234.5\",x", "=\"$B\",\"a\"\"\nb\",01/02/2026", "8.9E+19,\x00,\"", "\r\r$C,M,20260325140500+14,25-mar-2026", "total",
	} {
		f.Add(named.Replace(seed))
	}
	f.Fuzz(func(t *testing.T, rows string) {
		for kind, header := range map[importer.Kind]string{
			importer.Cards:    "iccid,customer,tags,msisdn,imei,device_no,account\n",
			importer.Packages: "iccid,package_code,created_at,activated_at,expires_at,used_mb,device_no\n",
		} {
			line := 1
			_, err := importer.Read(kind, file(header+rows), readAt, func(row *importer.Row) error {
				require.Greater(t, row.Line, line)
				line = row.Line
				if row.Problem != nil {
					require.NotContains(t, imports.Problem(i18n.English, row), "\n")
				} else if iccid := row.Shown(kind, importer.ICCID); iccid != "" || kind == importer.Cards {
					stored, err := fleet.ParseICCID(iccid)
					require.NoError(t, err)
					require.Equal(t, stored, iccid)
				}
				return nil
			})
			require.True(t, err == nil || fault.As(err) != nil, "%v", err)
		}
	})
}
