package e2e

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/platform/store/storetest"
	"simdesk/e2e/program"
)

// endless is a body that never ends, and states no length.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte("8"), len(p))), nil }

func TestInputPastItsLimitIsRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// The cap is on what is mapped for writing, which includes the stacks and some 100 MB that Go never touches.
	demo := program.Env{"DATABASE_URL=" + storetest.URL(t)}.StartOther(t, "sh", "-c", `ulimit -d 400000 && exec "$@"`, "sh",
		program.Path(t), "demo", "--data", dir, "--cards=0", program.AnyPort, frozen).AsDemo(dir)
	jar, _ := cookiejar.New(nil) // It never fails.
	client := &http.Client{Jar: jar}
	signedIn, err := client.PostForm(demo.Base+"/sign-in", url.Values{"name": {"operator"}, "password": {demo.Password}})
	require.NoError(t, err)
	require.NoError(t, signedIn.Body.Close())

	// The status is zero where the refusal closed the connection before all was sent.
	send := func(path, contentType string, body io.Reader) (status int, answer string) {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, demo.Base+path, body) // The address is well formed.
		request.Header = http.Header{"Authorization": {"Bearer " + demo.Token}, "Content-Type": {contentType}, "Accept-Language": {"en"}}
		response, err := client.Do(request)
		if err != nil {
			return 0, ""
		}
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body) // What has arrived is enough.
		return response.StatusCode, string(text)
	}
	upload := func(contents io.Reader) (int, string) {
		var head bytes.Buffer
		form := multipart.NewWriter(&head)
		_, _ = form.CreateFormFile("file", "cards.csv") // A buffer takes everything.
		return send("/imports", form.FormDataContentType(), io.MultiReader(&head, contents, strings.NewReader("\r\n--"+form.Boundary()+"--\r\n")))
	}
	const form, json = "application/x-www-form-urlencoded", "application/json"
	list := `"` + strings.Repeat(`89860400000000000001", "`, 100_000) + `89860400000000000002"`

	status, _ := send("/api/admin/polls", json, strings.NewReader(`{"kind": "usage", "iccids": [`+list+`]}`))
	assert.Equal(t, http.StatusRequestEntityTooLarge, status)
	_, answer := upload(strings.NewReader("iccid\n" + strings.Repeat("1\n", 1_000_001)))
	assert.Contains(t, answer, "The file has more than")
	_, answer = upload(io.LimitReader(endless{}, 20<<20))
	assert.Contains(t, answer, "does not look like a table")

	var crowd sync.WaitGroup
	refusals := []int{0, http.StatusRequestEntityTooLarge, http.StatusTooManyRequests}
	for i := range 60 {
		crowd.Go(func() {
			path, contentType := []string{"/sign-in", "/batches/preview", "/api/admin/cards"}[i%3], []string{form, form, json}[i%3]
			status, _ := send(path, contentType, endless{})
			assert.Contains(t, refusals, status, path)
			status, _ = send("/api/admin/polls", json, strings.NewReader(fmt.Sprintf(`{"kind": "usage", "iccids": [%s]}`, list)))
			assert.Contains(t, refusals, status)
		})
	}
	crowd.Go(func() {
		status, _ := upload(endless{})
		assert.Contains(t, refusals, status)
	})
	crowd.Wait()

	runOut(demo.API)
	assert.Equal(t, []string{"true", "1", "0"}, atCarrier(demo.API), "it still works")
}
