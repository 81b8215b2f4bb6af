package i18n

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
)

func byKey(t *testing.T, l Language) catalogue {
	sentences, err := load(l)
	require.NoError(t, err)
	return sentences
}

func TestAKeyIsDefinedOnce(t *testing.T) {
	sentences := catalogue{"ui.days": {text: "days"}}
	require.EqualError(t, sentences.add("ui.", map[string]any{"days": "again"}), "ui.days is in another file too")
}

func TestLanguagesAgree(t *testing.T) {
	placeholder := regexp.MustCompile(`\{[^}]*\}`)
	placeholders := func(m sentence) []string {
		return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(m.singular+m.text, -1))))
	}
	chinese, english := byKey(t, Chinese), byKey(t, English)
	for key, m := range chinese {
		if _, found := english[key]; !found {
			t.Errorf("%s has no English", key)
			continue
		}
		assert.Equal(t, placeholders(m), placeholders(english[key]), key)
	}
	for key := range english {
		if _, found := chinese[key]; !found {
			t.Errorf("%s has no Chinese", key)
		}
	}
}

// A literal counts as a key when it is passed to T, when it starts with
// "error.", or when views/ or web/ has it and it starts as a defined key does.
func TestKeysInSourceAreDefined(t *testing.T) {
	literal := regexp.MustCompile(`(\b[Tt]\((?:[\w.()]+, )?)?"(([a-z_]+)(?:\.\w+)+)"( ?\+)?`)
	fileName := regexp.MustCompile(`\.(csv|xlsx|json|js|css|svg|txt|yaml)$`)
	defined, areas := byKey(t, English), map[string]bool{}
	for key := range defined {
		area, _, _ := strings.Cut(key, ".")
		areas[area] = true
	}
	root, checked := os.DirFS("../.."), 0
	require.NoError(t, fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || path == "app/platform/fault/fault.go" {
			return err
		}
		source, err := fs.ReadFile(root, path)
		console := strings.HasPrefix(path, "views/") || strings.HasPrefix(path, "web/")
		for _, m := range literal.FindAllStringSubmatch(string(source), -1) {
			translated, key, area, prefix := m[1] != "", m[2], m[3], m[4] != ""
			if prefix || (!translated && area != "error" && (!console || !areas[area] || fileName.MatchString(key))) {
				continue
			}
			checked++
			if _, found := defined[key]; !found {
				t.Errorf("%s uses the undefined key %s", path, key)
			}
		}
		return err
	}))
	assert.Greater(t, checked, 100)
}

func TestClosedSetsAreDefined(t *testing.T) {
	assert.Empty(t, Undefined("op.", oplog.Types...))
	assert.Empty(t, Undefined("role.", staff.Roles...))
	assert.Empty(t, Undefined("role_may.", staff.Roles...))
	assert.Equal(t, []string{"role.owner"}, Undefined("role.", "owner"))
}

func TestSentences(t *testing.T) {
	assert.Equal(t, "1 day", English.T("ui.days", 1))
	assert.Equal(t, "1,200 days", English.T("ui.days", 1200))
	assert.Equal(t, "1 天", Chinese.T("ui.days", 1))
	assert.Equal(t, "{1}: b", English.T("ui.labelled", "{1}", "b"), "an argument stays text")
	assert.Equal(t, "limit: Enter a number from 1 to 500.", English.FaultWithField(fault.As(fault.Between("limit", 0, 1, 500))))
}

func TestChoose(t *testing.T) {
	for header, want := range map[string]Language{
		"": Chinese, "fr": Chinese, "*": Chinese, ";;": Chinese, "en;q=0": Chinese, "zh-TW,en;q=0.8": Chinese,
		"en-GB": English, "fr,en;q=0.5": English, "zh;q=0.2,en;q=0.9": English,
	} {
		assert.Equal(t, want, Choose("", header), header)
	}
	assert.Equal(t, English, Choose("en", "zh-CN"))
}
