package web_test

import (
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/staff"
	"simdesk/docs"
	"simdesk/views/i18n"
	"simdesk/views/manual"
	"simdesk/web"
	"simdesk/web/webtest"
)

// withoutSection are the GET routes that take no sign-in, or give a file, a part of a page or the manual itself.
var withoutSection = regexp.MustCompile(
	`^/(api/|exports/|healthz|help|metrics|sandbox/cards/|setup|sign-in|static/)|/(live|progress|exchange|bad-rows|template|runs)$`)

func speaking(c *webtest.Client, language i18n.Language) *webtest.Client {
	c.Post("/language", "language", string(language))
	return c
}

// manualReader opens each page of the manual once.
type manualReader struct {
	t      *testing.T
	client *webtest.Client
	opened map[string]*webtest.Reply
}

// follow fails unless an address leads to something, and to exactly one place in it.
func (r manualReader) follow(address string) *webtest.Reply {
	target, err := url.Parse(address)
	require.NoError(r.t, err)
	if r.opened[target.Path] == nil {
		r.opened[target.Path] = r.client.Get(target.EscapedPath())
	}
	reply := r.opened[target.Path]
	assert.Equal(r.t, http.StatusOK, reply.Status, address)
	if target.Fragment != "" {
		assert.Equal(r.t, 1, reply.Find(`[id="`+target.Fragment+`"]`).Length(), address)
	}
	return reply
}

// readAll follows every link from the index.
func (r manualReader) readAll() {
	for queue := []string{manual.Path}; len(queue) > 0; queue = queue[1:] {
		r.follow(queue[0]).Find("main :not(#heading *)[href]:not(link)").Each(func(_ int, link *goquery.Selection) {
			address := link.AttrOr("href", "")
			if strings.HasPrefix(address, "#") {
				address = queue[0] + address
			}
			if page, _, _ := strings.Cut(address, "#"); strings.HasPrefix(address, "/") {
				if r.opened[page] == nil {
					queue = append(queue, page)
				}
				r.follow(address)
			}
		})
	}
}

func TestEveryPageHasASectionOfTheManual(t *testing.T) {
	t.Parallel()
	site, _ := sandboxSite(t)
	agents := webtest.WhoMay(t, agentRoutes)
	var staffPages, agentPages []string
	for _, route := range site.Echo.Routes() {
		if route.Method != http.MethodGet || withoutSection.MatchString(route.Path) {
			continue
		}
		staffPages = append(staffPages, route.Path)
		if slices.Contains(staff.AgentRoles, agents["GET "+route.Path]) {
			agentPages = append(agentPages, route.Path)
		}
	}
	assert.ElementsMatch(t, staffPages, slices.Collect(maps.Keys(manual.Sections)), "views/manual/sections.go")
	assert.ElementsMatch(t, agentPages, slices.Collect(maps.Keys(manual.AgentSections)), "views/manual/sections.go")
}

func TestEveryLinkIntoTheManualAndWithinItOpens(t *testing.T) {
	s := newAgentSite(t)
	guides, err := fs.Glob(docs.Files, "zh/[a-z]*.md")
	require.NoError(t, err)
	require.NotEmpty(t, guides)
	for _, language := range i18n.Languages {
		ours := manualReader{t, speaking(s.As(staff.Reviewer), language), map[string]*webtest.Reply{}}
		agent := manualReader{t, speaking(s.ours.console, language), map[string]*webtest.Reply{}}
		ours.readAll()
		agent.readAll()
		for route := range manual.Sections {
			assert.Equal(t, language.T("ui.language_tag"), ours.follow(manual.SectionOn(route, false)).Find("article").AttrOr("lang", ""), route)
		}
		for route := range manual.AgentSections {
			agent.follow(manual.SectionOn(route, true))
		}
		for _, guide := range guides {
			name := strings.TrimSuffix(path.Base(guide), ".md")
			assert.Equal(t, 1, ours.follow(manual.Path).Find(`main a[href="/help/`+name+`"]`).Length(), "the index lacks %s", name)
		}
	}
	card := "/cards/" + s.ours.card
	assert.Equal(t, "/help/support#read-a-cards-page", s.As(staff.Support).Get(card).Find("#help").AttrOr("href", ""))
	assert.Equal(t, "/help/agents#read-a-cards-page", s.ours.console.Get(card).Find("#help").AttrOr("href", ""))
}

func TestAnAgentReadsOnlyItsOwnGuides(t *testing.T) {
	agent := newAgentSite(t).ours.console
	var opened []string
	require.NoError(t, fs.WalkDir(docs.Files, ".", func(file string, _ fs.DirEntry, err error) error {
		if agent.Get("/help/"+strings.TrimSuffix(file, ".md")).Status != http.StatusNotFound {
			opened = append(opened, file)
		}
		return err
	}))
	assert.Subset(t, opened, []string{"agents.md", "second-factor.md", "images/agent-home.png", "zh/images/agent-home.png"})
	for _, file := range opened {
		assert.Regexp(t, `^(agents\.md|second-factor\.md|(zh/)?images/agent-[\w-]+\.png)$`, file)
	}
}

func TestTheManualIsServedInTheUsersLanguage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t, func(c *web.Config) {
		c.Docs = fstest.MapFS{
			"support.md":        {Data: []byte("# Support\n## Search\n## Stop a card\n[Why](rules.md#stops), [start](../README.md), [cards](samples/cards.csv)")},
			"zh/support.md":     {Data: []byte("# 客服\n## 搜索\n## 停机\n[上文](#搜索)、[规则](../rules.md#stops)")},
			"rules.md":          {Data: []byte("# Rules\n## Stops\n[How](support.md#stop-a-card)")},
			"samples/cards.csv": {Data: []byte("卡号\n")},
		}
	})
	links := func(page *webtest.Reply) []string {
		return page.Find("article a").Map(func(_ int, a *goquery.Selection) string { return a.AttrOr("href", "") })
	}
	user := site.As(staff.Reviewer)
	english := user.Get("/help/support")
	assert.Equal(t, "Support", english.Text("h1"))
	assert.Equal(t, "Search Stop a card", english.Text(".manual-contents a"))
	assert.Equal(t, "Search", english.Text("#search-section"), "the search box keeps its id")
	assert.Equal(t, "Stop a card", english.Text(`h2:has([id="停机"])`))
	assert.Equal(t, []string{"/help/rules#stops", "/help/samples/cards.csv"}, links(english))
	assert.Equal(t, "Why, start, cards", english.Text("article p"))

	sample := user.Get("/help/samples/cards.csv")
	assert.Equal(t, "卡号\n", sample.Body)
	assert.Equal(t, "attachment; filename=cards.csv", sample.Header.Get("Content-Disposition"))

	chinese := speaking(user, i18n.Chinese).Get("/help/support")
	assert.Equal(t, "客服", chinese.Text("h1"))
	assert.Equal(t, "停机", chinese.Text("h2:has(#stop-a-card)"))
	assert.Equal(t, []string{"/help/support#" + url.PathEscape("搜索"), "/help/rules#stops"}, links(chinese))
	assert.Empty(t, chinese.Text("main .notice"))

	reference := user.Get("/help/rules")
	assert.Contains(t, reference.Text("main .notice"), "只有英文版")
	assert.Equal(t, "Rules Stops", reference.Text("h1[lang=en], article[lang=en] h2"))

	for _, missing := range []string{"support.md", "zh/support", "samples", "", "nothing"} {
		assert.Equal(t, http.StatusNotFound, user.Get("/help/"+missing).Status, missing)
	}
	assert.Contains(t, site.Stranger().Get("/help/samples/cards.csv").Location, "/sign-in?")
}

func TestAnAgentsGuideNamesOtherPagesWithoutLinkingToThem(t *testing.T) {
	t.Parallel()
	edition, err := manual.New(fstest.MapFS{
		"agents.md": {Data: []byte("# Agents\nSee [the **margin**](money.md).")},
		"money.md":  {Data: []byte("# Money\n[Fees](samples/fees.csv)")},

		"samples/fees.csv": {},
	}).ForAgents()
	require.NoError(t, err)
	assert.Equal(t, "<p>See the <strong>margin</strong>.</p>\n", edition.Page("agents", i18n.Chinese).HTML)
	assert.Nil(t, edition.Page("money", i18n.English))
	assert.False(t, edition.HasFile("samples/fees.csv"))
}
