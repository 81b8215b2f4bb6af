package importer_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/sheet"
	"simdesk/app/work/importer"
	"simdesk/views/i18n"
	"simdesk/views/imports"
)

func (w world) badRows(from *importer.Import, format sheet.Format, language i18n.Language) string {
	var download strings.Builder
	require.NoError(w.T, importer.WriteBadRows(w.Ctx, w.DB, &download, format, from, imports.Words(language)))
	return download.String()
}

func TestADownloadMendsNoRowByItself(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	for name, made := range map[string]*importer.Import{
		"too wide":               w.preview(importer.Cards, text("iccid,customer,tags\n$A,Acme, Ltd,north\n")),
		"misquoted":              w.preview(importer.Cards, text("iccid,customer,tags\n$A,\"Best\" Meters,north\n")),
		"a formula's error":      w.preview(importer.Cards, text("iccid,customer\n$A,#N/A\n")),
		"a rounded device":       w.preview(importer.Cards, text("iccid,device_no\n$A,8.61235E14\n")),
		"a lost zero":            w.preview(importer.Cards, workbook(t, nil, []any{"iccid", "imei"}, []any{cardA, 12345678901234})),
		"an ambiguous amount":    w.preview(importer.Packages, text("iccid;package_code;used_mb\n$A;M;1.234\n")),
		"one holder's two sales": w.preview(importer.Packages, text("iccid,package_code,used_mb\n$A,M,\n$A,M,1,234\n")),
	} {
		require.NotZero(t, made.Summary.Bad, name)
		for format, language := range map[sheet.Format]i18n.Language{sheet.CSV: i18n.Chinese, sheet.XLSX: i18n.English} {
			again := w.preview(made.Kind, file(w.badRows(made, format, language)))
			assert.Equal(t, importer.Summary{Bad: made.Summary.Bad}, again.Summary, name)
		}
	}
}

func TestARowThatWasTooWideIsQuotedWholeAndCanBeMended(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	download := w.badRows(w.preview(importer.Cards, text("iccid,customer,tags\n$A,Acme, Ltd,north\n")), sheet.CSV, i18n.English)
	const quoted = `"` + cardA + ",Acme,Ltd,north\t\""
	require.Contains(t, download, quoted)

	mended := strings.NewReplacer(quoted, "", "\t,,,,,", `,,,"Acme, Ltd",north,`).Replace(download)
	rows, err := read(importer.Cards, file(mended), importer.Customer, importer.Tags)
	require.NoError(t, err)
	assert.Equal(t, []string{"Acme, Ltd|north"}, rows)
}
