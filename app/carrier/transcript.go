package carrier

import (
	"context"
	"net/http"
	"slices"
	"sync"
)

// Exchange is one request and its reply, as they were sent. It holds credentials, so it must not be stored or shown as it is.
type Exchange struct {
	Method, Path string
	Header       http.Header
	Body         []byte
	// Reply is zero where none came.
	Reply Reply
	// Secrets are the values that the client knew it must hide.
	Secrets []string
}

// Transcript collects the exchanges that are made under a context.
type Transcript struct {
	mu        sync.Mutex
	exchanges []Exchange
}

type transcriptKey struct{}

// In returns a context whose requests are added to the transcript.
func (t *Transcript) In(ctx context.Context) context.Context {
	return context.WithValue(ctx, transcriptKey{}, t)
}

// Exchanges returns those so far, in order.
func (t *Transcript) Exchanges() []Exchange {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.exchanges)
}

func transcribe(ctx context.Context, exchange Exchange) {
	if t, kept := ctx.Value(transcriptKey{}).(*Transcript); kept {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.exchanges = append(t.exchanges, exchange)
	}
}
