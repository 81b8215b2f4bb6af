package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"

	"simdesk/app/domain/staff"
	"simdesk/app/platform/store"
	"simdesk/e2e/browser"
	"simdesk/views/i18n"
	"simdesk/views/ui"
	"simdesk/web/webtest"
)

// nest gives a component children, as a template's braces would.
func nest(parent templ.Component, children ...templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		return parent.Render(templ.WithChildren(ctx, templ.Join(children...)), w)
	})
}

// specimen serves a view that is no page of the product.
func specimen(site *webtest.Site, view func(context.Context) templ.Component) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx := ui.With(i18n.With(c.Request().Context(), i18n.English), &ui.Frame{
			User: &staff.User{Name: "mei", Role: staff.Admin}, URL: c.Request().URL, Now: site.Clock.Now(),
			Opens:       func(string) bool { return true },
			TakeFlashes: func() []ui.Flash { return nil },
			Banners: func() []ui.Banner {
				return []ui.Banner{ui.SandboxBanner(i18n.With(c.Request().Context(), i18n.English)), {Tone: ui.Warning, Text: "mobile only observes."}}
			},
		})
		c.Response().Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
		return view(ctx).Render(ctx, c.Response())
	}
}

func tickableRows() templ.Component {
	var rows []templ.Component
	for tone := range ui.Bad + 1 {
		iccid := fmt.Sprint("8986040000000000001", tone)
		rows = append(rows, templ.Raw("<tr>"), ui.Tick("iccid", iccid))
		for _, cell := range []templ.Component{ui.Copy(iccid), ui.Badge(tone, "Status"), ui.Bar(tone, "Used", int64(tone), 4)} {
			rows = append(rows, templ.Raw("<td>"), cell, templ.Raw("</td>"))
		}
		rows = append(rows, templ.Raw("</tr>"))
	}
	page := store.Page[int]{Items: make([]int, 5), Next: "more"}
	return nest(ui.Table(ui.PageOf(page, ""), ui.TickCol(), ui.Col("ICCID"), ui.Col("Status"), ui.Col("Used")), rows...)
}

func TestComponentsAreAccessible(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	chart := ui.Chart{
		Title: "Daily usage", Unit: "MB", Labels: []string{"03-01", "03-02", "03-03", "03-04", "03-05", "03-06", "03-07"},
		Series: []ui.Series{
			{Name: "First card", Values: []float64{120, 340, 0, ui.NoData, 410, 260, 300}},
			{Name: "Second card", Values: []float64{20, 90, 0, ui.NoData, 130, 60, ui.NoData}},
		},
	}
	site.Echo.GET("/specimen", specimen(site, func(ctx context.Context) templ.Component {
		now, filter, f := ui.Now(ctx), ui.NewForm().Set("role", "support"), ui.NewForm().Set("mb", "1o24")
		f.Int("mb")
		roles := ui.Options(ctx, "role.", staff.Roles...)
		return nest(ui.Layout(ui.Page{Title: "Components", Subtitle: "One of each", Actions: ui.AddButton("Add", "/")}),
			ui.Tiles(ui.Stat{Label: "Running", Value: ui.Count(10001, 10000), URL: "/"}, ui.Stat{Label: "Stopped", Value: "12", Tone: ui.Bad, Hint: "3 today"}, ui.Stat{Label: "Near the limit", Value: "40", Tone: ui.Warning}),
			ui.Tabs("/a", ui.Link{Text: "Open", URL: "/a"}, ui.Link{Text: "Resolved", URL: "/b"}),
			nest(filter.Filter("/specimen"), filter.Input(ui.Field{Name: "day", Label: "Day", Type: "date"}), filter.Select(ui.Field{Name: "role", Label: "Role"}, ui.OrAny(ctx, roles))),
			tickableRows(),
			templ.Raw(`<div class="columns">`),
			nest(ui.Section("Bars"), ui.Bars(chart)), nest(ui.Section("Lines"), ui.Lines(chart)),
			nest(ui.Section("History", ui.Button("All", "/")),
				nest(ui.Facts(), nest(ui.Fact("Read"), ui.Ago(now.Add(-time.Hour))), nest(ui.Fact("Ends"), ui.End(now))),
				nest(ui.Timeline(), nest(ui.Event(ui.Good, "Resumed", now), templ.Raw("A package started.")), ui.Event(ui.Bad, "Stopped", now))),
			nest(ui.Section("Form"), nest(f.Post("/specimen"),
				f.Number(ui.Field{Name: "mb", Label: "Allowance", Unit: "MB"}), f.Textarea(ui.Field{Name: "note", Label: "Note", Optional: true}),
				f.Checkbox(ui.Field{Name: "now", Label: "Start now", Hint: "Ends the current package."}), ui.Destroy("Retire", "/"))),
			templ.Raw(`</div>`),
			nest(ui.Section("Nothing"), ui.Table(ui.List{Empty: "No orders yet."})),
		)
	}))
	b := browser.Open(t, site.URL)
	b.Visit("/specimen")
	b.Audit("components")
	b.Type("/")
	b.Wait(`document.activeElement.id === "search" && document.activeElement.value === ""`)
}

func TestLiveRegion(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	var figure atomic.Int64
	var broken atomic.Bool
	region := func(context.Context) templ.Component {
		return nest(ui.Live("region", "/specimen/region", 50*time.Millisecond), templ.Raw(fmt.Sprintf("<p>Figure %d</p>", figure.Load())), tickableRows())
	}
	site.Echo.GET("/specimen", specimen(site, func(ctx context.Context) templ.Component {
		return nest(ui.Layout(ui.Page{Title: "Live"}), ui.WhenTicked(), region(ctx))
	}))
	site.Echo.GET("/specimen/region", func(c echo.Context) error {
		if broken.Load() {
			return c.HTML(http.StatusBadGateway, "<h1>A proxy's page</h1>")
		}
		return specimen(site, region)(c)
	})
	b := browser.Open(t, site.URL)
	b.Visit("/specimen")
	browser.Eval[int](b, `document.getElementById("region").addEventListener("every", () => window.beats++); window.beats = 0`)
	advances := func() {
		b.WaitText(fmt.Sprint("Figure ", figure.Add(1)))
	}
	rests := func() {
		shown := b.Text("#region p")
		figure.Add(1)
		browser.Eval[int](b, "window.beats = 0")
		b.Wait("window.beats > 5")
		assert.Equal(t, shown, b.Text("#region p"))
	}

	b.Type("/8986")
	advances()
	assert.Equal(t, "8986", browser.Eval[string](b, "document.activeElement.value"))

	b.Press("Pause live updates")
	rests()
	b.Press("Pause live updates")
	advances()

	b.Click("[data-tick-all]")
	b.WaitText("Selected: 5")
	rests()
	b.Click("[data-tick-all]")
	advances()

	broken.Store(true)
	b.WaitText("The server cannot be reached")
	assert.NotContains(t, b.Text("body"), "proxy")
	broken.Store(false)
	advances()
	assert.NotContains(t, b.Text("body"), "cannot be reached")
}

func TestHtmxFailuresStayOutOfThePage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Echo.GET("/specimen", specimen(site, func(context.Context) templ.Component {
		return nest(ui.Layout(ui.Page{Title: "Failures"}), templ.Raw(`<button hx-get="/nowhere">Lost</button><button hx-get="/users">Guarded</button>`))
	}))
	b := browser.Open(t, site.URL)
	b.Visit("/specimen")
	b.Press("Lost")
	assert.Equal(t, "There is nothing at this address.", b.Text("#trouble"))
	assert.Equal(t, "Lost", b.Text("main button"))
	// Signing in leads back only to one of the console's own pages.
	browser.Eval[bool](b, `history.replaceState(null, "", "/cards"), true`)
	b.Press("Guarded")
	b.Wait(`location.pathname + location.search === "/sign-in?next=%2Fcards"`)
}

// The browser fails the test if a script logs an error.
func TestARequestThatLeavingThePageCutsOffIsNoFailure(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Echo.GET("/specimen", specimen(site, func(context.Context) templ.Component {
		return nest(ui.Layout(ui.Page{Title: "Leaving"}), templ.Raw(`<button hx-get="/specimen/slow">Ask</button><a href="/sign-in">Leave</a>`))
	}))
	asked := make(chan struct{})
	cutOff := make(chan struct{})
	site.Echo.GET("/specimen/slow", func(c echo.Context) error {
		close(asked)
		<-c.Request().Context().Done()
		close(cutOff)
		return nil
	})
	b := browser.Open(t, site.URL)
	b.Visit("/specimen")
	browser.Eval[bool](b, `document.addEventListener("htmx:error", () => sessionStorage.failed = true), true`)
	b.Press("Ask")
	<-asked
	b.Press("Leave")
	<-cutOff
	b.Wait(`location.pathname === "/sign-in"`)
	assert.False(t, browser.Eval[bool](b, `"failed" in sessionStorage`))
}

func TestFormIsSentOnce(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	site.Echo.GET("/specimen", specimen(site, func(context.Context) templ.Component {
		return nest(ui.Layout(ui.Page{Title: "Once"}), ui.Do(ui.Action{Text: "Send", URL: "/specimen"}))
	}))
	b := browser.Open(t, site.URL)
	b.Visit("/specimen")
	assert.Equal(t, 1, browser.Eval[int](b, `{
		let sent = 0;
		const form = document.querySelector("main form");
		form.addEventListener("submit", event => { sent++; event.preventDefault(); });
		form.requestSubmit();
		form.requestSubmit();
		sent;
	}`))
}
