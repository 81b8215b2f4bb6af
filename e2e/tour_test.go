package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"simdesk/e2e/browser"
	"simdesk/e2e/program"
)

// kindOf maps addresses that differ only in a name, a number or a query to one.
func kindOf(address string) string {
	path, _, _ := strings.Cut(address, "?")
	if strings.HasPrefix(path, "/help/") {
		return "/help/*"
	}
	return regexp.MustCompile(`/[^/]*[0-9A-Z_][^/]*|/(mobile|unicom|telecom|cisco|admin|operator|support|reviewer|backlog|brake\b)$`).ReplaceAllString(path, "/*")
}

// The other tests audit pages in English and in chosen states. This one follows
// links through a lived-in demo in Chinese, so that no page goes unseen.
func TestEveryPageThatALinkLeadsToOpensAndIsAccessible(t *testing.T) {
	t.Parallel()
	demo := program.StartDemo(t, "--cards=60", "--now=2026-03-24T15:00:00+08:00")
	b := browser.Open(t, demo.Base)
	b.SignIn("admin", demo.Password)
	b.Press("中文")
	b.WaitText("退出")

	addresses, kinds := []string{"/", "/brake"}, []string{"/"}
	for i := 0; i < len(addresses); i++ {
		b.Visit(addresses[i])
		assert.Equal(t, 200, browser.Eval[int](b, `performance.getEntriesByType("navigation")[0].responseStatus`), addresses[i])
		b.Audit("zh" + strings.NewReplacer("/", "-", "*", "x").Replace(kindOf(addresses[i])))
		links := browser.Eval[[]string](b, `[...document.querySelectorAll("a[href^='/']:not([href*='format='], [download])")].map(a => a.pathname + a.search)`)
		for _, link := range links {
			if kind := kindOf(link); !slices.Contains(kinds, kind) && !strings.HasPrefix(link, "/api/") {
				addresses, kinds = append(addresses, link), append(kinds, kind)
			}
		}
	}
	assert.Greater(t, len(addresses), 40)
}
