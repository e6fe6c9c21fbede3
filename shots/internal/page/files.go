package page

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// fileOrigin exists nowhere. A page from a file gets it in place of file:, with which it could read any other.
const fileOrigin = "https://page.boardshot.invalid"

// NewFileGate returns the gate and the address for an HTML file. The page can read the files in its folder, but for hidden ones.
func NewFileGate(file string, allow []string) (*Gate, string, error) {
	file, err := filepath.EvalSymlinks(file)
	if failure := new(fs.PathError); errors.As(err, &failure) {
		return nil, "", failure.Err
	} else if err != nil {
		return nil, "", err
	}
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return nil, "", errors.New("it is not a file")
	}
	home, _ := url.Parse(fileOrigin) // a constant
	g, err := NewGate(home, nil, allow)
	if err != nil {
		return nil, "", err
	}
	g.files = folder{filepath.Dir(file), filepath.Base(file)}
	return g, fileOrigin + "/" + url.PathEscape(filepath.Base(file)), nil
}

type folder struct{ dir, page string }

func (f folder) RoundTrip(request *http.Request) (*http.Response, error) {
	name := strings.TrimPrefix(path.Clean("/"+request.URL.Path), "/")
	answer := httptest.NewRecorder()
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return nil, fmt.Errorf("its folder cannot be read: %w", errors.Unwrap(err))
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > 64<<20 || name != f.page && strings.Contains("/"+name, "/.") {
		http.NotFound(answer, request)
		return answer.Result(), nil
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	http.ServeContent(answer, request, name, info.ModTime(), file)
	return answer.Result(), nil
}
