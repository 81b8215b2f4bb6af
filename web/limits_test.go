package web_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/dev/apptest"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestOneAddressCannotFloodAProcess(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	from := func(address, path string) *httptest.ResponseRecorder {
		request, reply := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
		request.RemoteAddr = address + ":1"
		site.Echo.ServeHTTP(reply, request)
		return reply
	}
	admitted, reply := 0, from("192.0.2.1", "/api/none")
	for ; reply.Code == http.StatusNotFound && admitted < 1_000_000; reply = from("192.0.2.1", "/api/none") {
		admitted++
	}
	assert.GreaterOrEqual(t, admitted, 10_000)
	assert.Equal(t, http.StatusTooManyRequests, reply.Code)
	assert.Equal(t, "1", reply.Header().Get("Retry-After"))
	assert.Contains(t, reply.Body.String(), "CodeTooMany")
	assert.Equal(t, http.StatusOK, from("192.0.2.1", "/healthz").Code)
	assert.Equal(t, http.StatusNotFound, from("192.0.2.2", "/api/none").Code)
}

func TestOnlyAFewLargeBodiesAreReadAtOnce(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	token, err := staff.CreateToken(site.Ctx, site.DB, apptest.Staff, "shop", staff.Operator)
	require.NoError(t, err)
	post := func(body io.Reader) int {
		request, reply := httptest.NewRequest(http.MethodPost, "/api/admin/polls", body), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer "+token)
		site.Echo.ServeHTTP(reply, request)
		return reply.Code
	}
	large := strings.Repeat(" ", 100<<10)
	chunked := func(text string) io.Reader { return io.MultiReader(strings.NewReader(text)) }

	var slow sync.WaitGroup
	var senders []io.Closer
	sendPart := func(text string) {
		body, sender := io.Pipe()
		slow.Go(func() { assert.Equal(t, http.StatusBadRequest, post(body)) })
		// A write returns once it is read, so the second shows that the first is counted.
		for _, part := range []string{text, " "} {
			_, err := io.WriteString(sender, part)
			require.NoError(t, err)
		}
		senders = append(senders, sender)
	}
	for range 8 {
		sendPart(" ")
	}
	for range 4 {
		sendPart(large)
	}
	assert.Equal(t, http.StatusTooManyRequests, post(strings.NewReader(large)))
	assert.Equal(t, http.StatusTooManyRequests, post(chunked(large)))
	assert.Equal(t, http.StatusBadRequest, post(strings.NewReader(" ")), "a small one is still read")
	assert.Equal(t, http.StatusBadRequest, post(chunked(" ")), "also when it announces no length")
	for _, sender := range senders {
		sender.Close()
	}
	slow.Wait()
	assert.Equal(t, http.StatusBadRequest, post(strings.NewReader(large)))
}
