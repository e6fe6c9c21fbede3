package render

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

const (
	maxThemeBytes   = 64 << 20
	maxThemeEntries = 5000
)

// themeReader collects a folder's stylesheets, fonts, pictures and templates, and nothing else that lies there.
type themeReader struct {
	folder  fs.FS
	files   map[string][]byte
	bytes   int64
	entries int
}

func readThemeFolder(name string) (map[string][]byte, error) {
	root, err := os.OpenRoot(name)
	if err != nil {
		return nil, fmt.Errorf("a theme is light, dark or a folder: %w", err)
	}
	defer root.Close()
	reader := themeReader{folder: root.FS(), files: map[string][]byte{}}
	if err := reader.readFolder("."); err != nil {
		return nil, err
	}
	if read := (theme{files: reader.files}); len(read.topLevel(".css"))+len(read.topLevel(".html")) == 0 {
		return nil, errors.New("the folder has no .css or .html file at its top; name the folder that holds the stylesheet")
	}
	return reader.files, nil
}

// readFolder follows links, as which Kubernetes mounts a ConfigMap. The root refuses those that lead outside.
func (r *themeReader) readFolder(folder string) error {
	entries, err := fs.ReadDir(r.folder, folder)
	if err != nil {
		return err
	}
	if r.entries += len(entries); r.entries > maxThemeEntries {
		return errors.New("the folder is past the limit of 5,000 files; copy the stylesheets, fonts and pictures into one of their own")
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" {
			continue
		}
		name := path.Join(folder, entry.Name())
		info, err := fs.Stat(r.folder, name)
		switch {
		case err == nil && info.IsDir():
			err = r.readFolder(name)
		case !belongsToTheme(name):
			continue
		case err != nil:
			err = fmt.Errorf("%w; put the file itself in the folder, not a link", err)
		case info.Mode().IsRegular():
			err = r.readFile(name, info.Size())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *themeReader) readFile(name string, size int64) error {
	if r.bytes += size; r.bytes > maxThemeBytes {
		return fmt.Errorf("with %s the folder is past the limit of 64 MiB; leave out the fonts and pictures that it does not use", name)
	}
	content, err := fs.ReadFile(r.folder, name)
	if isTemplate(name) || strings.EqualFold(path.Ext(name), ".css") {
		content = bytes.ReplaceAll(bytes.TrimPrefix(content, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	}
	r.files[name] = content
	return err
}

func isTemplate(name string) bool {
	return strings.EqualFold(path.Ext(name), ".html") && !strings.Contains(name, "/")
}

func belongsToTheme(name string) bool {
	served := []string{".css", ".woff2", ".woff", ".ttf", ".otf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"}
	return isTemplate(name) || slices.Contains(served, strings.ToLower(path.Ext(name)))
}
