package web_test

import (
	"encoding/csv"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"simdesk/app/dev/apptest"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/domain/staff"
	"simdesk/app/work/batch"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

// exported reads a download of either format, with the padding of CSV's identifiers trimmed.
func exported(t *testing.T, reply *webtest.Reply) (rows [][]string) {
	t.Helper()
	require.Equal(t, http.StatusOK, reply.Status, reply.Body)
	var err error
	if strings.HasSuffix(reply.Header.Get("Content-Disposition"), ".csv") {
		rows, err = csv.NewReader(strings.NewReader(strings.NewReplacer("\uFEFF", "", "\t", "").Replace(reply.Body))).ReadAll()
	} else {
		var book *excelize.File
		book, err = excelize.OpenReader(strings.NewReader(reply.Body))
		require.NoError(t, err)
		rows, err = book.GetRows("Sheet1")
	}
	require.NoError(t, err)
	for _, row := range rows {
		require.NotContains(t, strings.Join(row, " "), i18n.Missing)
	}
	return rows
}

// insertCards adds cards that no poll has to visit.
func insertCards(site *webtest.Site, n int) {
	site.Exec(`insert into holders (id) select generate_series(1, ?);
		insert into cards (id, holder_id, account_id, iccid, created_at)
		select id, id, 1, (89860400000000000000 + id)::text, now() from holders`, n)
	site.NameCustomers("'customer ' || id % 2")
}

func TestCardsExportWithTheirPackage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("month", 1, 1000))
	cards := site.AddCards("mobile", 2)
	site.AddDevice("007", cards[0])
	site.Order("007", "month")
	site.Read(cards[0], 12.5)
	site.NameCustomers("'=喆+1'")
	site.Exec("insert into tags values ('b', 1), ('a', 1)")
	operator := site.As(staff.Operator)

	for format, customer := range map[string]string{"csv": "'=喆+1", "xlsx": "=喆+1"} {
		reply := operator.Get("/exports/cards?tag=a&format=" + format)
		assert.Equal(t, "attachment; filename=cards-20260310-1000."+format, reply.Header.Get("Content-Disposition"))
		assert.Equal(t, [][]string{
			{"ICCID", "MSISDN", "IMEI", "Customer", "Tags", "Device number", "Account", "Pool number", "State", "Holds", "Last reading",
				"Current package", "Usage (MB)", "Limit (MB)", "Expires", "Package queued", "Silent until", "Automatic renewal"},
			{cards[0], "1440000000001", "", customer, "a, b", "007", "mobile", "", "Running", "", "2026-03-10 10:00:00",
				"month", "12.5", "1000", "2026-03-31 23:59:59", "No", "", "No"},
		}, exported(t, reply))
	}
}

func TestEveryListOffersAnExportOfItsRows(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("month", 1, 100), apptest.AddOn("extra", 10))
	cards := site.AddCards("mobile", 3)
	site.AddDevice("gate", cards[0])
	site.Order("gate", "month")
	site.Order(cards[1], "month", "month")
	site.Read(cards[0], 150)
	site.AtCarrier(cards[2], simulator.Edit{Failing: new(true)})
	site.Exec("update package_usages set attempts = 4, last_error = 'disk full' where status = 0")
	_, err := site.Batches.Start(site.Ctx, apptest.Staff, staff.Operator,
		batch.Request{Action: batch.Stop, Params: batch.Params{Reason: "unpaid"}, ICCIDs: []string{cards[2], "nonsense"}})
	require.NoError(t, err)
	site.Settle()
	site.Exec(`insert into channels (name, service, language, enabled, host, credentials) values ('night shift', 'webhook', 'en', false, '', '');
		insert into deliveries (channel_id, message_id, digest, created_at, state, attempts) values (1, 'm', '[]', now(), 'sent', 1)`)
	admin, support := site.As(staff.Admin), site.As(staff.Support)

	for page, want := range map[string]struct {
		rows int
		cell string
	}{
		"/cards?state=stopped":        {1, cards[0]},
		"/devices":                    {1, "gate"},
		"/orders?status=0":            {1, "Pending"},
		"/alerts?kind=usage_exceeded": {1, "gate"},
		"/operations?type=ordered":    {3, "tester"},
		"/packages":                   {2, "Main package"},
		"/batches":                    {1, "unpaid"},
		"/batches/1?status=failed":    {1, "nonsense"},
		"/usages/1":                   {2, "100"},
		"/channels/deliveries":        {1, "night shift"},
		"/failures?of=activations":    {1, "disk full"},
		"/failures?of=commands":       {1, cards[2]},
	} {
		links := admin.Get(page).Find(`a[href^="/exports/"]`)
		assert.Equal(t, 2, links.Length(), page)
		for _, link := range links.EachIter() {
			rows := exported(t, admin.Get(link.AttrOr("href", "")))
			require.Len(t, rows, 1+want.rows, page)
			assert.Contains(t, rows[1], want.cell, page)
		}
		assert.Zero(t, support.Get(page).Find(`a[href^="/exports/"]`).Length(), page)
	}
}

func TestAnExportRunsThroughEveryPage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	insertCards(site, 1300)
	rows := exported(t, site.As(staff.Operator).Get("/exports/cards?format=csv&customer=customer+1"))
	require.Len(t, rows, 651)
	assert.Equal(t, []string{"89860400000000001299", "89860400000000000001"}, []string{rows[1][0], rows[650][0]})
}

func TestRefusedExportsAreNoFiles(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Exec("insert into card_counts values (1, 'running', 1048576)")
	for query, want := range map[string]string{"format=pdf": "csv, xlsx", "format=csv&colour=red": "colour", "format=xlsx": "Export as CSV"} {
		reply := site.As(staff.Operator).Get("/exports/cards?" + query)
		assert.GreaterOrEqual(t, reply.Status, http.StatusBadRequest)
		assert.Empty(t, reply.Header.Get("Content-Disposition"))
		assert.Contains(t, reply.Text("main"), want)
	}
}

func TestAnExportThatFailsHalfWayDoesNotLookComplete(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	insertCards(site, 3000)
	// The oldest card, which comes last, cannot be read.
	site.Exec("update cards set network_changed_at = 'infinity' where id = 1")
	operator := site.As(staff.Operator)

	assert.Equal(t, http.StatusInternalServerError, operator.Get("/exports/cards?format=xlsx").Status)

	response := operator.Send(http.MethodGet, "/exports/cards?format=csv", "", nil)
	defer response.Body.Close()
	part, err := io.ReadAll(response.Body)
	assert.NotEmpty(t, part)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
}
