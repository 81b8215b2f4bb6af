package webtest

import (
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/require"
)

// Submit sends the page's form that posts to action, as a browser would, after
// typing over some of its fields, given as names and values in turn.
func (r *Reply) Submit(action string, typed ...string) *Reply {
	r.client.site.t.Helper()
	values := r.Fields(action)
	replaced := url.Values{}
	for i := 0; i < len(typed); i += 2 {
		replaced.Add(typed[i], typed[i+1])
	}
	maps.Copy(values, replaced)
	return r.client.Do(http.MethodPost, action, echo.MIMEApplicationForm, strings.NewReader(values.Encode()))
}

// Fields returns what a browser would send for the form that posts to action, or has a button that does.
func (r *Reply) Fields(action string) url.Values {
	r.client.site.t.Helper()
	form := r.Find(`form[method=post][action="` + action + `"], form:has([formaction="` + action + `"])`).First()
	require.NotZero(r.client.site.t, form.Length(), "no form posts to %s: status %d", action, r.Status)
	values := url.Values{}
	form.Find("input[name], textarea[name], select[name]").Each(func(_ int, control *goquery.Selection) {
		name := control.AttrOr("name", "")
		switch {
		case control.Is("textarea"):
			values.Add(name, strings.ReplaceAll(control.Text(), "\n", "\r\n"))
		case control.Is("select:has([selected])"):
			values.Add(name, control.Find("[selected]").AttrOr("value", ""))
		case control.Is("select"):
			values.Add(name, control.Find("option").AttrOr("value", ""))
		case control.Is("[checked]"), !control.Is("[type=checkbox], [type=radio]"):
			values.Add(name, control.AttrOr("value", ""))
		}
	})
	return values
}

// Difference returns the rows in which a stale form says what has changed: "Price ¥10.00 ¥50.00".
func (r *Reply) Difference() []string {
	return r.Find(".difference tbody tr").Map(func(_ int, row *goquery.Selection) string {
		return strings.Join(row.Children().Map(func(_ int, cell *goquery.Selection) string { return cell.Text() }), " ")
	})
}
