package web_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/web/webtest"
)

// phone is an authenticator app, with the recovery codes that came with it.
type phone struct {
	t             *testing.T
	key           string
	enrolledWith  string
	recoveryCodes []string
}

func (p phone) code(steps int) string {
	code, err := totp.GenerateCode(p.key, time.Now().Add(time.Duration(steps)*30*time.Second))
	require.NoError(p.t, err)
	return code
}

func enrolOn(t *testing.T, page *webtest.Reply) phone {
	p := phone{t: t, key: strings.ReplaceAll(page.Text("#key"), " ", "")}
	assert.Contains(t, page.Find("main .panel img").AttrOr("src", ""), "data:image/png;base64,")
	p.enrolledWith = p.code(0)
	p.recoveryCodes = strings.Fields(page.Submit("/sign-in/enrol", "code", p.enrolledWith).Text("#recovery-codes li"))
	require.Len(t, p.recoveryCodes, staff.RecoveryCodeCount)
	return p
}

func enrol(t *testing.T, user *webtest.Client) phone {
	return enrolOn(t, user.Get("/second-factor").Submit("/second-factor", "current_password", webtest.Password).Follow())
}

// givePassword returns a new browser, and the page to which the password leads.
func givePassword(site *webtest.Site, name string) (*webtest.Client, *webtest.Reply) {
	browser := site.Stranger()
	return browser, browser.Post("/sign-in", "name", name, "password", webtest.Password, "next", "/cards").Follow()
}

func isSignedIn(browser *webtest.Client) bool {
	return browser.Get("/password").Status == http.StatusOK
}

func TestAPasswordAloneOpensNothingOnceAnAppIsEnrolled(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	desk := site.As(staff.Support)
	earlier := site.As(staff.Support)
	assert.Equal(t, "/", desk.Get("/sign-in/enrol").Location, "enrolling takes the password again")
	app := enrol(t, desk)
	assert.True(t, isSignedIn(desk))
	assert.False(t, isSignedIn(earlier))
	assert.Zero(t, site.Number("select count(*) from second_factors where position(?::bytea in credentials) > 0", []byte(app.key)))

	browser, page := givePassword(site, "support")
	assert.False(t, isSignedIn(browser))
	assert.Equal(t, "/sign-in", browser.Get("/sign-in/enrol").Location, "nor can the app be replaced")
	assert.Contains(t, page.Submit("/sign-in/code", "code", app.enrolledWith).FieldError("code"), "has been used")
	assert.Contains(t, page.Submit("/sign-in/code", "code", app.code(3)).FieldError("code"), "wrong")
	next := app.code(1)
	assert.Equal(t, "/cards", page.Submit("/sign-in/code", "code", next[:3]+" "+next[3:]).Location)
	assert.True(t, isSignedIn(browser))

	const changed = "another long password"
	browser.Post("/password", "current_password", webtest.Password, "password", changed, "password_again", changed)
	assert.True(t, isSignedIn(browser), "changing the password keeps its own browser signed in")
	require.NoError(t, staff.ResetPassword(site.Ctx, site.DB, "root", "support", webtest.Password))
	late, page := givePassword(site, "support")
	assert.False(t, isSignedIn(late), "a new password leaves the second factor on")
	site.Exec("update sign_ins set started_at = now() - interval '16 minutes'")
	assert.Equal(t, "/sign-in?next=%2Fcards", page.Submit("/sign-in/code", "code", app.recoveryCodes[0]).Location)
}

func TestACodeSentFromSeveralBrowsersAtOnceLetsOneIn(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	app := enrol(t, site.As(staff.Support))
	for _, code := range []string{app.code(1), strings.ToLower(app.recoveryCodes[0])} {
		browsers := make([]*webtest.Client, 3)
		for i := range browsers {
			browsers[i], _ = givePassword(site, "support")
		}
		var sending sync.WaitGroup
		for _, browser := range browsers {
			sending.Go(func() { browser.Post("/sign-in/code", "code", code) })
		}
		sending.Wait()
		assert.ElementsMatch(t, []bool{true, false, false}, []bool{isSignedIn(browsers[0]), isSignedIn(browsers[1]), isSignedIn(browsers[2])})
	}
	assert.Len(t, site.Entries(oplog.RecoveryCodeUsed), 1)
}

func TestWrongCodesEarnAWaitThatDoublesAndThatARecoveryCodeEnds(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	app := enrol(t, site.As(staff.Support))
	try := func(code string) *webtest.Reply {
		_, page := givePassword(site, "support")
		return page.Submit("/sign-in/code", "code", code)
	}
	for range 5 {
		assert.Equal(t, http.StatusUnprocessableEntity, try(app.code(10)).Status)
	}
	refused := try(app.code(1))
	assert.Equal(t, http.StatusTooManyRequests, refused.Status, "signing in again earns no more tries")
	assert.Equal(t, "60", refused.Header.Get("Retry-After"))

	site.Exec("update second_factors set wait_until = now() - interval '1 second'")
	try(app.code(10))
	assert.Equal(t, "120", try(app.code(1)).Header.Get("Retry-After"))
	assert.Len(t, site.Entries(oplog.SecondFactorGuessed), 1)
	assert.Equal(t, "/cards", try(app.recoveryCodes[0]).Location)
	assert.Equal(t, "/cards", try(app.code(1)).Location)
}

func TestARoleThatMustHaveASecondFactorCanOnlyEnrol(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin := site.As(staff.Admin)
	support := site.As(staff.Support)
	reviewer := site.As(staff.Reviewer)
	admin.Get("/users/_second-factor").Submit("/users/_second-factor", "required_for", "support").Follow()
	assert.False(t, isSignedIn(support))
	assert.True(t, isSignedIn(reviewer))
	admin.Post("/users/reviewer/role", "role", "support")
	assert.False(t, isSignedIn(reviewer), "the rule follows a change of role")

	browser, page := givePassword(site, "support")
	assert.False(t, isSignedIn(browser))
	mistyped := page.Submit("/sign-in/enrol", "code", "12345")
	assert.Equal(t, page.Text("#key"), mistyped.Text("#key"), "what was scanned stays good")
	app := enrolOn(t, mistyped)
	assert.True(t, isSignedIn(browser))
	refused := browser.Post("/second-factor", "change", "remove", "current_password", webtest.Password, "code", app.recoveryCodes[0])
	assert.Contains(t, refused.Text("[data-summary]"), "cannot be turned off")
	assert.EqualValues(t, staff.RecoveryCodeCount, site.Number("select count(*) from recovery_codes"), "the refusal spent no code")

	admin.Get("/users/_second-factor").Submit("/users/support/second-factor/reset").Follow()
	assert.False(t, isSignedIn(browser))
	assert.Zero(t, site.Number("select count(*) from recovery_codes"))
	_, page = givePassword(site, "support")
	assert.NotEqual(t, app.key, enrolOn(t, page).key)
}

func TestChangingOnesOwnSecondFactorTakesBothFactors(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	user := site.As(staff.Reviewer)
	old := enrol(t, user)
	change := func(what, password, code string) *webtest.Reply {
		return user.Post("/second-factor", "change", what, "current_password", password, "code", code)
	}
	for _, what := range []string{"enrol", "codes", "remove"} {
		assert.NotEmpty(t, change(what, "not the password", old.recoveryCodes[0]).FieldError("current_password"))
		assert.NotEmpty(t, change(what, webtest.Password, "").FieldError("code"))
	}

	offer := change("enrol", webtest.Password, old.recoveryCodes[0]).Follow()
	_, page := givePassword(site, "reviewer")
	assert.Equal(t, "/cards", page.Submit("/sign-in/code", "code", old.code(1)).Location, "the old app works until the new one is confirmed")
	app := enrolOn(t, offer)
	assert.NotEmpty(t, change("remove", webtest.Password, old.recoveryCodes[1]).FieldError("code"))

	codes := strings.Fields(change("codes", webtest.Password, app.code(1)).Text("#recovery-codes li"))
	assert.NotEmpty(t, change("remove", webtest.Password, app.recoveryCodes[0]).FieldError("code"))
	site.Exec("update second_factors set credentials = 'sealed with a lost key'")
	assert.Contains(t, change("remove", webtest.Password, app.code(1)).FieldError("code"), "encryption key")
	assert.Contains(t, change("remove", webtest.Password, codes[0]).Follow().Flash(), "is off")
	browser, _ := givePassword(site, "reviewer")
	assert.True(t, isSignedIn(browser))
}

func TestASecondFactorCanBeRequiredOfAgentsAlone(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Assign("Acme", site.AddCard())
	_, err := staff.AddAgent(site.Ctx, site.DB, "root", "acme", staff.Support, webtest.Password, "Acme")
	require.NoError(t, err)
	require.NoError(t, staff.SaveFactorRule(site.Ctx, site.DB, "root", staff.FactorRule{staff.Agents}))
	assert.True(t, isSignedIn(site.As(staff.Support)))

	agent, page := givePassword(site, "acme")
	assert.False(t, isSignedIn(agent))
	app := phone{t: t, key: strings.ReplaceAll(page.Text("#key"), " ", "")}
	codes := page.Submit("/sign-in/enrol", "code", app.code(0))
	assert.Contains(t, codes.Text("nav"), "Cards")
	assert.NotContains(t, codes.Text("nav"), "Dashboard", "its first page is already an agent's")
	assert.Contains(t, agent.Get("/second-factor").Text("main"), "Recovery codes left")
	assert.Equal(t, http.StatusNotFound, agent.Get("/users/_second-factor").Status)
}
