package program

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"simdesk/app/platform/store/storetest"
)

// AnyPort has the program listen on a free port of loopback.
const AnyPort = "--listen=127.0.0.1:0"

// Demo is a running `simdesk demo`.
type Demo struct {
	*Process
	API
	Dir string
	// Password is that of admin, operator, support and reviewer.
	Password string
}

// StartDemo starts a demo with no cards, on a new database of the tests' server.
// Args may override that, and stop the clock with --now.
func StartDemo(t *testing.T, args ...string) *Demo {
	t.Helper()
	return Env{"DATABASE_URL=" + storetest.URL(t)}.Demo(t, t.TempDir(), args...)
}

// Demo starts a demo on a data folder, or carries on with the one that is there.
func (e Env) Demo(t *testing.T, dir string, args ...string) *Demo {
	t.Helper()
	return e.With("SIMDESK_CARDS=0").Start(t, append([]string{"demo", "--data", dir, AnyPort}, args...)...).AsDemo(dir)
}

// AsDemo waits for a demo that was started on a data folder.
func (p *Process) AsDemo(dir string) *Demo {
	t := p.t
	t.Helper()
	url := p.URL()
	secret := func(name string) string { return strings.TrimSpace(readFile(t, dir, name)) }
	return &Demo{Process: p, API: API{T: t, Base: url, Token: secret("api-token")}, Dir: dir, Password: secret("password")}
}

// API calls a running program with a token.
type API struct {
	T           *testing.T
	Base, Token string
}

// Try sends a JSON body to a path, and returns the answer's status and body.
func (a API) Try(method, path, body string) (status int, answer string) {
	a.T.Helper()
	status, answer, err := a.send(method, path, body)
	require.NoError(a.T, err)
	return status, answer
}

// TryUnderFaults is Try for a program that may be dying. The status is 0 if no whole answer came.
func (a API) TryUnderFaults(method, path, body string) (status int, answer string) {
	status, answer, err := a.send(method, path, body)
	if err != nil {
		return 0, ""
	}
	return status, answer
}

func (a API) send(method, path, body string) (status int, answer string, err error) {
	request, err := http.NewRequestWithContext(a.T.Context(), method, a.Base+path, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + a.Token}, "Content-Type": {"application/json"}, "Accept-Language": {"en"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

// Call is Try for a call that must succeed. It returns the fields of the answer, each as JSON.
func (a API) Call(method, path, body string) map[string]string {
	a.T.Helper()
	status, answer := a.Try(method, path, body)
	require.Less(a.T, status, http.StatusMultipleChoices, "%s %s: %s", method, path, answer)
	var raw map[string]json.RawMessage
	if answer != "" {
		require.NoError(a.T, json.Unmarshal([]byte(answer), &raw))
	}
	fields := make(map[string]string, len(raw))
	for name, value := range raw {
		fields[name] = string(value)
	}
	return fields
}

// GoTo moves the sandbox's clock to an RFC 3339 time, and waits for the work that follows.
func (a API) GoTo(now string) {
	a.T.Helper()
	a.Call(http.MethodPost, "/api/sandbox/clock", `{"now": "`+now+`"}`)
}

// Settle waits until the sandbox has nothing due or running.
func (a API) Settle() {
	a.T.Helper()
	a.Call(http.MethodPost, "/api/sandbox/clock", `{}`)
}
