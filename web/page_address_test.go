package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

func TestAChangeOfLanguageEndsOnAPage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin := site.As(staff.Admin)
	for posted, page := range map[string]string{
		"/accounts/mobile/budget": "/accounts/mobile",
		"/users/admin/password":   "/users/admin",
		"/polling/policies":       "/polling",
		"/imports/kept/1":         "/imports",
		"/batches/preview":        "/batches",
	} {
		// The second refusal in a row comes from the address that the form posts to.
		refused := admin.With("Referer", site.URL+posted).Post("/accounts/mobile/budget", "calls_per_second", "")
		switched := refused.Submit("/language", "language", "en")
		assert.Equal(t, page, switched.Location)
		assert.Equal(t, http.StatusOK, switched.Follow().Status, posted)
	}

	token := admin.Post("/tokens", "name", "shop", "role", "reviewer")
	assert.NotEmpty(t, token.Text("#secret"))
	assert.Zero(t, token.Find(`form[action="/language"]`).Length(), "switching would lose the token")
}

func TestNoBackLinkLeadsAReviewerToAnErrorPage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	card := site.AddCard()
	imported := uploadFile(t, site.As(staff.Operator), "cards", "iccid\n"+importedICCID+"\n").Location
	reviewer := site.As(staff.Reviewer)
	for _, path := range []string{imported, "/cards/" + card, "/accounts/mobile"} {
		back := reviewer.Get(path).Find("a.crumb").AttrOr("href", "")
		require.NotEmpty(t, back, path)
		assert.Equal(t, http.StatusOK, reviewer.Get(back).Status, "from %s", path)
	}
}
