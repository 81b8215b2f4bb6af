package i18n

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/BurntSushi/toml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

//go:embed locales/*.toml
var locales embed.FS

// Each language has a bundle of its own, so that a gap shows instead of falling back.
var localizers = sync.OnceValue(func() map[Language]*goi18n.Localizer {
	all := map[Language]*goi18n.Localizer{}
	for _, l := range Languages {
		tag := language.Make(string(l))
		bundle := goi18n.NewBundle(tag)
		messages, err := load(l)
		if err := errors.Join(err, bundle.AddMessages(tag, messages...)); err != nil {
			panic(err) // The files are embedded, and every test reads them.
		}
		all[l] = goi18n.NewLocalizer(bundle, string(l))
	}
	return all
})

// load reads the files itself, since go-i18n's reader reserves everyday words
// such as "id", "description" and "other". A message's Description is its file.
func load(l Language) ([]*goi18n.Message, error) {
	files, err := fs.Glob(locales, "locales/*."+string(l)+".toml")
	if err != nil {
		return nil, err
	}
	var messages []*goi18n.Message
	for _, file := range files {
		var tree map[string]any
		if _, err := toml.DecodeFS(locales, file, &tree); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		messages = append(messages, flatten(file, "", tree)...)
	}
	return messages, nil
}

func flatten(file, prefix string, tree map[string]any) []*goi18n.Message {
	var messages []*goi18n.Message
	for name, value := range tree {
		message := &goi18n.Message{ID: prefix + name, Description: file}
		switch value := value.(type) {
		case map[string]any:
			messages = append(messages, flatten(file, message.ID+".", value)...)
			continue
		case []any:
			message.One, message.Other = fmt.Sprint(value[0]), fmt.Sprint(value[1])
		default:
			message.Other = fmt.Sprint(value)
		}
		messages = append(messages, message)
	}
	return messages
}
