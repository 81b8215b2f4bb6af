package docs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/views/markdown"
)

func TestHeadingsGetGitHubsAnchors(t *testing.T) {
	page := markdown.Parse([]byte("# A card's `day_end` figure\n## 停机、复机（批量）\n## 用 API 下单\n## Step 1: add-ons\n## Limits\n## Limits\n"))
	var anchors []string
	for _, heading := range page.Headings {
		anchors = append(anchors, heading.Anchor)
	}
	assert.Equal(t, []string{"a-cards-day_end-figure", "停机复机批量", "用-api-下单", "step-1-add-ons", "limits", "limits-1"}, anchors)
}

func TestAPageBringsNoScriptOrStyle(t *testing.T) {
	page := markdown.Parse([]byte("<script>run()</script>\n\n[a](javascript:run()) `<table>`\n\n| MB |\n|--:|\n| 1 |\n"))
	html, err := page.HTML()
	require.NoError(t, err)
	assert.True(t, page.RawHTML)
	assert.NotRegexp(t, `run\(|style=`, html)
	assert.Contains(t, html, `<code>&lt;table&gt;</code>`)
	assert.Contains(t, html, `<td align="right">1</td>`)
}
