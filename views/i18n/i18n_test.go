package i18n

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/oplog"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/fault"
)

func byKey(t *testing.T, l Language) map[string]*goi18n.Message {
	messages, err := load(l)
	require.NoError(t, err)
	found := map[string]*goi18n.Message{}
	for _, m := range messages {
		if twin := found[m.ID]; twin != nil {
			t.Errorf("%s is in both %s and %s", m.ID, twin.Description, m.Description)
		}
		found[m.ID] = m
	}
	return found
}

func TestLanguagesAgree(t *testing.T) {
	place := regexp.MustCompile(`\{[^}]*\}`)
	places := func(m *goi18n.Message) []string {
		return slices.Compact(slices.Sorted(slices.Values(place.FindAllString(m.One+m.Other, -1))))
	}
	chinese, english := byKey(t, Chinese), byKey(t, English)
	for key, m := range chinese {
		if english[key] == nil {
			t.Errorf("%s has no English", key)
			continue
		}
		assert.Equal(t, places(m), places(english[key]), key)
	}
	for key := range english {
		if chinese[key] == nil {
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
			if defined[key] == nil {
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
