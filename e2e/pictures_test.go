package e2e

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"simdesk/e2e/browser"
	"simdesk/e2e/program"
	"simdesk/views/i18n"
)

// supplierFile is a delivery as a supplier sends it, with one number that a spreadsheet has rounded.
const supplierFile = `卡号,号码,客户,标签
89860499260090000011,1440000900001,示例共享单车,共享单车
89860499260090000029,1440000900002,示例共享单车,共享单车
89860499260090000037,1440000900003,示例智能门锁,门锁
8.98604E+19,1440000900004,示例智能门锁,门锁
`

// pictureFolders are below docs.
var pictureFolders = map[i18n.Language]string{i18n.English: "images", i18n.Chinese: "zh/images"}

// photographer takes the manual's pictures of a demo in one language.
type photographer struct {
	*browser.Browser
	t        *testing.T
	demo     *program.Demo
	language i18n.Language
	folder   string
}

// `make screenshots` sets SIMDESK_DOCS, to have the pictures taken again. Otherwise this only proves that each can be.
func TestTheManualsPicturesCanBeTaken(t *testing.T) {
	t.Parallel()
	docs := os.Getenv("SIMDESK_DOCS")
	cards := "--cards=600"
	languages := i18n.Languages
	if docs == "" {
		docs = t.TempDir()
		cards = "--cards=60"
		languages = []i18n.Language{i18n.Chinese}
	}
	demo := program.StartDemo(t, cards, "--now=2026-03-24T15:00:00+08:00")
	demo.Settle()
	var photographers []*photographer
	for _, language := range languages {
		b := browser.Open(t, demo.Base, browser.Speaking(language.T("ui.language_tag"))...)
		p := &photographer{Browser: b, t: t, demo: demo, language: language, folder: filepath.Join(docs, pictureFolders[language])}
		p.takeTheAgentsHome()
		p.SignIn("admin", demo.Password)
		p.takeTheDesk()
		p.takeTheBusiness()
		p.takeTheOperations()
		photographers = append(photographers, p)
	}

	// The brake comes last, since it changes every other page.
	demo.Call(http.MethodPut, "/api/sandbox/faults/mobile", `{"unit_error": true}`)
	demo.GoTo("2026-03-24T17:00:00+08:00")
	published, err := os.ReadDir("../docs/images")
	require.NoError(t, err)
	for _, p := range photographers {
		p.Visit("/brake")
		p.Wait(`document.querySelector("[name=decision]")`)
		p.take("brake", 1400)
		for _, picture := range published {
			assert.FileExists(t, filepath.Join(p.folder, picture.Name()), "nothing takes this picture again")
		}
	}
}

func (p *photographer) takeTheAgentsHome() {
	p.SignIn("agent", p.demo.Password)
	p.take("agent-home", 820)
	p.Click(`form[action="/sign-out"] button`)
	p.Wait(`location.pathname === "/sign-in"`)
}

func (p *photographer) takeTheDesk() {
	p.take("work-lists", 1000)
	p.Visit("/cards?state=stopped")
	p.take("cards", 760)

	p.Visit("/cards/" + p.listed("/cards?state=stopped&hold=quota", "iccid")[0])
	p.Press(p.language.T("desk.order_addon"))
	p.Wait(`document.querySelector("#sale-outcome")`)
	p.take("card", 1100, "#heading", "#order", "#remaining", ".panel:has(#queue), #queue")
	p.take("order", 1100, "#order")

	p.Visit("/pools/PARK-01")
	p.take("pool", 1250, "#heading", "#order", "#heaviest")

	p.Visit("/operations?type=diagnosed")
	p.Click(`main a[href*="/diagnoses/"]`)
	p.take("diagnosis", 1100, "#diagnosis", "#heading")

	// The last card is renewed already, and shows how one is skipped.
	ending := append(p.listed("/cards?list=ending_30&limit=12", "iccid"), p.listed("/cards?state=stopped&hold=quota", "iccid")[0])
	p.Visit("/batches/new?action=renew")
	p.Fill("iccids", strings.Join(ending, "\n"))
	p.Click(`#new-batch [type=submit]`)
	p.Wait(`!document.querySelector("#new-batch textarea")`)
	p.take("batch", 1200)
}

func (p *photographer) takeTheBusiness() {
	p.Visit("/packages/M-10G/edit")
	p.take("package", 1400)

	customer := "/customers/" + p.listed("/customers?q="+url.QueryEscape("示例充电桩运营"), "id")[0]
	p.Visit(customer)
	p.take("customer", 900)
	p.Visit(customer + "/statement")
	p.take("statement", 760)

	file := filepath.Join(p.t.TempDir(), "2026-03.csv")
	require.NoError(p.t, os.WriteFile(file, []byte(supplierFile), 0o600))
	p.Visit("/imports/new")
	p.Do(chromedp.SetUploadFiles("input[type=file]", []string{file}))
	p.Fill("account", "mobile")
	p.Press(p.language.T("imports.upload"))
	p.Wait(`document.querySelector("form[action$='/confirm']")`)
	p.take("import-preview", 1000)
}

func (p *photographer) takeTheOperations() {
	p.Visit("/dashboard")
	p.take("dashboard", 1000)
	p.Visit("/accounts/mobile")
	p.take("account", 1300)
	p.Visit("/groups")
	p.take("groups", 900)
}

// take saves the parts of the page that are named, or else all of its content that a window of a height shows.
func (p *photographer) take(name string, height int64, parts ...string) {
	p.t.Helper()
	if len(parts) == 0 {
		parts = []string{"#heading", "main > :last-child"}
	}
	p.Resize(browser.Screen{Width: 1400, Height: height, Scheme: "light"})
	p.Wait(`!document.querySelector("[hx-trigger=load]")`)
	// A real installation has no panel for the simulated carrier.
	browser.Eval[bool](p.Browser, `document.querySelector("section:has(form[action^='/sandbox/'])")?.remove(),
		document.activeElement.blur(), scrollTo({top: 0, behavior: "instant"}), true`)
	p.Crop(filepath.Join(p.folder, name+".png"), parts...)
}

// listed returns one field of each item in a list of the API's.
func (p *photographer) listed(list, field string) (values []string) {
	p.t.Helper()
	for _, item := range gjson.Parse(p.demo.Call(http.MethodGet, "/api/admin"+list, "")["items"]).Array() {
		values = append(values, item.Get(field).String())
	}
	require.NotEmpty(p.t, values, list)
	return values
}
