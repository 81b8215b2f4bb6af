package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/health"
	"simdesk/app/platform/shown"
	"simdesk/app/platform/store"
	"simdesk/views/i18n"
	"simdesk/views/ui"
)

// answers gives each code its status, and its page's title.
var answers = map[fault.Code]struct {
	status int
	title  string
}{
	fault.CodeInvalid:      {http.StatusBadRequest, "failure.invalid"},
	fault.CodeUnauthorized: {http.StatusUnauthorized, "failure.forbidden"},
	fault.CodeForbidden:    {http.StatusForbidden, "failure.forbidden"},
	fault.CodeNotFound:     {http.StatusNotFound, "failure.not_found"},
	fault.CodeConflict:     {http.StatusConflict, "failure.conflict"},
	fault.CodeTooLarge:     {http.StatusRequestEntityTooLarge, "failure.too_large"},
	fault.CodeTooMany:      {http.StatusTooManyRequests, "failure.too_many"},
	fault.CodeInternal:     {http.StatusInternalServerError, "failure.internal"},
}

// answerError is the one place where an error becomes a response.
func (s *server) answerError(err error, c echo.Context) {
	problem := asFault(err)
	// A caller who has left is no failure of ours.
	if problem == nil && c.Request().Context().Err() == nil {
		s.logFailure(c, err)
	}
	if c.Response().Committed {
		// Breaking the connection keeps half a download from passing for a whole one.
		panic(http.ErrAbortHandler)
	}
	away := problem == nil && store.Unavailable(err)
	if problem == nil {
		problem = fault.New(fault.CodeInternal, "error.internal", requestID(c))
	}
	answer := answers[problem.Code]
	if away {
		problem.Key, answer.title = s.databaseFailureKeys(err)
		answer.status = http.StatusServiceUnavailable
	}
	c.Response().Header().Del(echo.HeaderContentDisposition)
	c.Response().Header().Del(echo.HeaderContentType)

	sayWhenToRetry(c, problem)
	if isAPI(c.Request()) {
		err = answerJSON(c, answer.status, problem)
	} else {
		// If the user cannot be found out now, the page is drawn as for a stranger.
		page, _ := s.identify(c)
		if stale, ok := errors.AsType[*shown.StaleError](err); ok {
			err = page.showStale(stale)
		} else {
			err = page.showFailure(answer.status, answer.title, problem)
		}
	}
	if err != nil {
		s.logFailure(c, err)
	}
}

func sayWhenToRetry(c echo.Context, problem *fault.Error) {
	if problem.RetryAfter > 0 {
		c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(int(problem.RetryAfter.Seconds())))
	}
}

func answerJSON(c echo.Context, status int, problem *fault.Error) error {
	if problem.Code == fault.CodeUnauthorized {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
	}
	return c.JSON(status, struct {
		Code    fault.Code `json:"code"`
		Message string     `json:"message"`
	}{problem.Code, i18n.From(c.Request().Context()).FaultWithField(problem)})
}

// showStale answers a button that has no form to draw again: its page is loaded afresh, and says what has changed.
func (c *request) showStale(stale *shown.StaleError) error {
	return c.redirectWithTone(c.pageURL().RequestURI(), ui.Warning, c.t("change.stale", ui.ChangesSentence(c.ctx, stale.Changes)))
}

func (c *request) showFailure(status int, titleKey string, problem *fault.Error) error {
	sentence := i18n.From(c.ctx).Fault(problem)
	if problem.Code == fault.CodeInvalid {
		sentence = i18n.From(c.ctx).FaultWithField(problem)
	}
	signIn := "/sign-in?next=" + url.QueryEscape(c.pageURL().RequestURI())
	switch signedOut := status == http.StatusUnauthorized; {
	case signedOut && c.fromHtmx():
		// htmx would follow a 3xx unseen, and put the sign-in page inside its target.
		c.Response().Header().Set("HX-Redirect", signIn)
		return c.NoContent(status)
	case signedOut:
		return c.redirect(signIn, "")
	case c.fromHtmx():
		c.Response().Header().Set("SimDesk-Error", string(problem.Code))
		return c.String(status, sentence)
	case c.pressedOnAPage() && slices.Contains(outdatedButtonStatuses, status):
		return c.redirectWithTone(c.pageAfterRefusal(problem), ui.Warning, sentence)
	default:
		return c.respond(status, ui.Failure(c.t(titleKey), sentence))
	}
}

// outdatedButtonStatuses are those of a button whose work is done already, or cannot be done yet. That needs no error page.
var outdatedButtonStatuses = []int{http.StatusConflict, http.StatusNotFound, http.StatusTooManyRequests}

func (c *request) pressedOnAPage() bool {
	return c.user != nil && c.Request().Method == http.MethodPost && c.Request().Referer() != ""
}

// pageAfterRefusal is the button's page, or the list above it if that is the page of what is gone.
func (c *request) pageAfterRefusal(problem *fault.Error) string {
	page := c.pageURL()
	area, _, _ := strings.Cut(strings.TrimPrefix(page.Path, "/"), "/")
	list := "/" + area
	ofWhatIsGone := problem.Code == fault.CodeNotFound && page.Path != list && strings.HasPrefix(c.Request().URL.Path+"/", page.Path+"/")
	if ofWhatIsGone && c.opens(list) {
		return list
	}
	return page.RequestURI()
}

// asFault returns nil for an internal error.
func asFault(err error) *fault.Error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return fault.New(fault.CodeTooLarge, "error.body_too_large", ui.Bytes(tooLarge.Limit))
	}
	if problem := fault.As(err); problem != nil {
		return problem
	}
	refusal, ok := errors.AsType[*echo.HTTPError](err)
	switch {
	case !ok || refusal.Code >= http.StatusInternalServerError:
		return nil
	case refusal.Code == http.StatusNotFound || refusal.Code == http.StatusMethodNotAllowed:
		return fault.NotFound("error.no_such_address")
	default:
		return fault.New(fault.CodeInvalid, "error.malformed_request")
	}
}

func (s *server) logFailure(c echo.Context, err error) {
	s.DB.Health.CountError(health.Request, err)
	s.Log.Error("request failed", "request_id", requestID(c), "path", c.Request().URL.Path, "error", err)
}
