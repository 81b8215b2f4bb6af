package api_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/store"
	"simdesk/views/i18n"
	"simdesk/web/webtest"
)

var contract = sync.OnceValues(func() (routers.Router, error) {
	document, err := openapi3.NewLoader().LoadFromFile("openapi.yaml")
	if err != nil {
		return nil, err
	}
	return legacy.NewRouter(document)
})

// client calls the API, and fails the test on an answer that the contract does not describe.
type client struct {
	t      *testing.T
	db     *store.DB
	url    string
	header http.Header
}

func newClient(t *testing.T, db *store.DB, url string, role staff.Role) client {
	secret, err := staff.CreateToken(t.Context(), db, oplog.System, string(role), role)
	require.NoError(t, err)
	return client{t, db, url, http.Header{"Authorization": {"Bearer " + secret}, "Accept-Language": {"en"}}}
}

// newShop returns a site that sells "month" and "extra", and an admin's client.
func newShop(t *testing.T) (*webtest.Site, client) {
	t.Parallel()
	site := webtest.New(t)
	site.Sell(apptest.Months("month", 1, 1000), apptest.AddOn("extra", 500))
	return site, newClient(t, site.DB, site.URL, staff.Admin)
}

func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

type reply struct {
	gjson.Result
	t      *testing.T
	status int
}

// call sends a request written as "POST /admin/cards {...}", with args in its % places.
func (c client) call(format string, args ...any) reply {
	c.t.Helper()
	parts := append(strings.SplitN(fmt.Sprintf(format, args...), " ", 3), "")
	request, err := http.NewRequestWithContext(c.t.Context(), parts[0], c.url+"/api"+parts[1], strings.NewReader(parts[2]))
	require.NoError(c.t, err)
	request.Header = c.header.Clone()
	response, err := http.DefaultClient.Do(request)
	require.NoError(c.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	assert.NotContains(c.t, string(text), i18n.Missing)

	router, err := contract()
	require.NoError(c.t, err)
	request.URL.Scheme, request.URL.Host = "", ""
	if route, _, err := router.FindRoute(request); err == nil {
		require.NoError(c.t, openapi3filter.ValidateResponse(c.t.Context(), &openapi3filter.ResponseValidationInput{
			RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
			Status:                 response.StatusCode, Header: response.Header, Body: io.NopCloser(bytes.NewReader(text)),
		}))
	} else if parts[1] != "/openapi.json" {
		require.Equal(c.t, http.StatusNotFound, response.StatusCode, "%s %s is not in the contract", parts[0], parts[1])
	}
	return reply{gjson.ParseBytes(text), c.t, response.StatusCode}
}

// is checks the status, and the values at the paths that are want's names.
func (r reply) is(status int, want string) reply {
	r.t.Helper()
	require.Equal(r.t, status, r.status, r.Raw)
	var values map[string]json.RawMessage
	require.NoError(r.t, json.Unmarshal([]byte(want), &values))
	for path, value := range values {
		assert.JSONEq(r.t, string(value), r.Get(path).Raw, path)
	}
	return r
}

// refuses checks that a call fails with a message that contains some words, and that nothing was stored.
func (c client) refuses(status int, words, format string, args ...any) {
	c.t.Helper()
	before := c.stored()
	r := c.call(format, args...)
	assert.Equal(c.t, status, r.status, "%.80s: %s", format, r.Raw)
	assert.Contains(c.t, r.Get("message").Str, words, "%.80s", format)
	assert.Equal(c.t, before, c.stored(), "%.80s", format)
}

func (c client) stored() (rows string) {
	require.NoError(c.t, c.db.NewRaw(`select concat_ws(' ', (select count(*) from operations), (select count(*) from package_terms),
		(select count(*) from batches), (select count(*) from holders), (select md5(string_agg(cards::text, '' order by id)) from cards),
		(select md5(string_agg(u::text, '' order by id)) from package_usages u))`).Scan(c.t.Context(), &rows))
	return rows
}
