package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/BurntSushi/toml"
)

//go:embed locales/*.toml
var locales embed.FS

// sentence is one entry of a locale file.
type sentence struct {
	text string
	// singular stands in for text when the first argument is 1. Most sentences have none.
	singular string
}

// catalogue holds one language's sentences by key.
type catalogue map[string]sentence

// No language falls back on another, so that a gap shows.
var catalogues = sync.OnceValue(func() map[Language]catalogue {
	all := map[Language]catalogue{}
	for _, l := range Languages {
		sentences, err := load(l)
		if err != nil {
			panic(err) // The files are embedded, and every test reads them.
		}
		all[l] = sentences
	}
	return all
})

func load(l Language) (catalogue, error) {
	files, err := fs.Glob(locales, "locales/*."+string(l)+".toml")
	if err != nil {
		return nil, err
	}
	sentences := catalogue{}
	for _, file := range files {
		var table map[string]any
		if _, err := toml.DecodeFS(locales, file, &table); err != nil {
			return nil, fmt.Errorf("read %s: %w", file, err)
		}
		if err := sentences.add("", table); err != nil {
			return nil, fmt.Errorf("read %s: %w", file, err)
		}
	}
	return sentences, nil
}

// add takes in a TOML table. The names of the tables around a sentence are part of its key.
func (c catalogue) add(prefix string, table map[string]any) error {
	for name, value := range table {
		key := prefix + name
		if inner, isTable := value.(map[string]any); isTable {
			if err := c.add(key+".", inner); err != nil {
				return err
			}
			continue
		}
		if _, taken := c[key]; taken {
			return fmt.Errorf("%s is in another file too", key)
		}
		if forms, isPair := value.([]any); isPair {
			c[key] = sentence{singular: fmt.Sprint(forms[0]), text: fmt.Sprint(forms[1])}
		} else {
			c[key] = sentence{text: fmt.Sprint(value)}
		}
	}
	return nil
}
