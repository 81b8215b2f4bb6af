package importer_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/sheet"
	"simdesk/app/work/importer"
)

// readSaved reads one of the files that testdata/libreoffice/README.txt describes.
func readSaved(t *testing.T, kind importer.Kind, name string) []string {
	contents, err := os.ReadFile(filepath.Join("testdata", "libreoffice", name))
	require.NoError(t, err)
	saved := file(string(contents))
	if strings.Contains(name, "gbk") {
		saved.Encoding = sheet.GB18030
	}
	rows, err := read(kind, saved, kind.Columns()...)
	require.NoError(t, err)
	return rows
}

func TestCardsAsLibreOfficeSavesThem(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"cards.xlsx", "cards-utf8.csv", "cards-gbk.csv"} {
		assert.Equal(t, []string{
			"89860412345678901101|1440123456789|861234567890123|远山水表|水表, 一期||mobile||true",
			"89860412345678901102|1064800000002|012345678901234|=1+1|+加急|000123|mobile||true",
			`898604A1234567890103|13800138000||喆记, "甲"||1001|mobile||false`,
			"8986041234567890104|||007|||mobile|2026-01|false",
			"6 iccid rounded_by_excel",
			"7 customer cell_without_value",
			"8 customer cell_without_value",
			"9 customer cell_without_value",
			"10 device_no rounded_by_excel",
		}, readSaved(t, importer.Cards, name), name)
	}
	assert.Equal(t, []string{"2 iccid rounded_by_excel", "3 iccid rounded_by_excel"}, readSaved(t, importer.Cards, "numbers.xlsx"))
	assert.Equal(t, []string{"2 iccid rounded_to_zeros", "3 iccid rounded_to_zeros"}, readSaved(t, importer.Cards, "numbers-utf8.csv"))
}

func TestPackagesAsLibreOfficeSavesThem(t *testing.T) {
	t.Parallel()
	const march = "2026-03-01 00:00:00|2026-03-31 23:59:59"
	for name, shortYear := range map[string]string{
		"packages.xlsx":     "89860412345678901108||M-1G|||2026-03-31 23:59:59||||||",
		"packages-utf8.csv": "10 expires_at date_short_year",
		"packages-gbk.csv":  "10 expires_at date_short_year",
	} {
		assert.Equal(t, []string{
			"89860412345678901101||M-1G|2026-02-28 09:30:15|" + march + "|512.25|||19.99||202603101234567890123",
			"89860412345678901102||M-1G|2026-02-28 21:30:15|" + march + "|1024.5|||1234.50||20260310001",
			"|000123|0012|2026-02-28 21:30:15|" + march + "|0|||0.30||",
			"||Y-1G|||||2026-06-30 00:00:00|2026-01|8.10||",
			"89860412345678901103||M-1G||" + march + "||||8.00||",
			"7 iccid rounded_by_excel",
			"8 external_no rounded_by_excel",
			"9 price price_unreadable",
			shortYear,
			"89860412345678901109||M-1G|||2026-03-31 23:59:59||||||",
		}, readSaved(t, importer.Packages, name), name)
	}
}

func TestAWorkbookThatWasSavedFromOurCSVLosesItsApostrophes(t *testing.T) {
	t.Parallel()
	saved := workbook(t, nil, []any{"iccid", "customer", "tags"}, []any{cardA + "\t", "'+86 示例", "'-旧"})
	rows, err := read(importer.Cards, saved, importer.ICCID, importer.Customer, importer.Tags)
	require.NoError(t, err)
	assert.Equal(t, []string{cardA + "|+86 示例|-旧"}, rows)
}
