package drill

import (
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"

	"simdesk/e2e/program"
)

// request is a call of the API that is safe to repeat. Its key may be blank.
type request struct{ method, path, body, key string }

// try sends it once. The status is zero if no whole answer came, or one that asks for the request to be repeated.
func (r request) try(api program.API) (status int, answer []byte) {
	sent, _ := http.NewRequestWithContext(api.T.Context(), r.method, api.Base+r.path, strings.NewReader(r.body)) // It is well formed.
	sent.Header = http.Header{"Authorization": {"Bearer " + api.Token}, "Idempotency-Key": {r.key}}
	response, err := http.DefaultClient.Do(sent)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusInternalServerError || response.Header.Get("Retry-After") != "" {
		return 0, nil
	}
	return response.StatusCode, answer
}

// insist sends a request to either web process until it is carried out or refused for good, and returns the status.
// If it is carried out, the answer is decoded into a pointer, unless that is nil.
func (s *site) insist(dice *rand.Rand, r request, into any) (status int) {
	for ; s.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
		status, answer := r.try(s.web(dice.IntN(2)))
		if status == 0 {
			continue
		}
		if into != nil && status < http.StatusBadRequest {
			assert.NoError(s, json.Unmarshal(answer, into))
		}
		return status
	}
	return 0
}
