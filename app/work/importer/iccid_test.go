package importer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/fleet"
	"simdesk/app/platform/sheet"
	"simdesk/app/work/importer"
)

func TestICCIDsRoundedToZerosAreRefusedWhereMostAre(t *testing.T) {
	t.Parallel()
	const first, second, third = "89860412345678900000", "89860487654321000000", "8986065551234010000"
	for _, f := range []sheet.File{
		text("iccid\n" + first + "\n" + second + "\n" + third + "\n$B\n$A\n"),
		workbook(t, nil, []any{"iccid"}, []any{first}, []any{second}, []any{third}, []any{cardB}, []any{cardA}),
	} {
		rows, err := read(importer.Cards, f, importer.ICCID)
		require.NoError(t, err)
		assert.Equal(t, []string{"2 iccid rounded_to_zeros", "3 iccid rounded_to_zeros", "4 iccid rounded_to_zeros", cardB, cardA}, rows)
	}

	rows, err := read(importer.Packages, text("iccid,package_code\n"+first+",M\n"))
	require.NoError(t, err)
	assert.Equal(t, []string{"2 iccid rounded_to_zeros"}, rows)

	rows, err = read(importer.Cards, text("iccid\n"+first+"\n89860412345678900001\n"), importer.ICCID)
	require.NoError(t, err)
	assert.Equal(t, []string{first, "89860412345678900001"}, rows, "a real range")
}

func TestACardIsNotAddedAgainWithADigitMoreOrFewer(t *testing.T) {
	t.Parallel()
	w := withCards(t)
	const shortB, longC, besideB = "8986060000000000002", cardC + "7", "89860600000000000028"
	done := w.load(importer.Cards, "iccid\n"+shortB+"\n"+longC+"\n")
	assert.Equal(t, []string{"2 iccid card_in_other_form", "3 iccid card_in_other_form"}, w.listed(done, importer.BadRows))
	done = w.load(importer.Packages, "iccid,package_code\n"+shortB+",M\n")
	assert.Equal(t, []string{"2 iccid card_in_other_form"}, w.listed(done, importer.BadRows))

	done = w.load(importer.Cards, "iccid\n"+besideB+"\n8986060000000000111\n89860600000000001115\n89860600000000002226\n8986060000000000222\n")
	assert.Equal(t, []string{"4 iccid card_repeated", "6 iccid card_repeated"}, w.listed(done, importer.BadRows))

	for typed, stored := range map[string]string{shortB: besideB, longC: cardC} {
		_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: typed, Account: "mobile"})
		assert.Equal(t, []string{stored}, apptest.Refused(t, err, "error.card_in_other_form").Args)
	}
	_, err := fleet.AddCard(w.Ctx, w.DB, apptest.Staff, fleet.Draft{ICCID: "89860412345678900000", Account: "mobile"})
	require.NoError(t, err, "only a file can show that an ICCID was rounded")
}
