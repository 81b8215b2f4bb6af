package web

import (
	"io"
	"net/http"
	"time"
)

// stallLimit is how long a request's body may bring nothing before it gives up its place.
const stallLimit = 30 * time.Second

// watchedBody is a request's body whose reads fail once the sender has stalled.
type watchedBody struct {
	io.ReadCloser
	connection *http.ResponseController
	limit      time.Duration
}

func dropWhenStalled(w http.ResponseWriter, body io.ReadCloser, limit time.Duration) io.ReadCloser {
	return &watchedBody{ReadCloser: body, connection: http.NewResponseController(w), limit: limit}
}

// Read sets a deadline only after a stall, so that the server's own for the whole request stands.
func (b *watchedBody) Read(p []byte) (int, error) {
	stalled := time.AfterFunc(b.limit, func() {
		_ = b.connection.SetReadDeadline(time.Now()) // It fails only if the connection has already ended.
	})
	defer stalled.Stop()
	return b.ReadCloser.Read(p)
}
