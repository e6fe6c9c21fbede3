package bridge_test

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"boardshot/bridge"
)

const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="gold"/></svg>`

func showing(src string) string {
	return `{"elements":[{"id":"art","type":"image","x":0,"y":0,"width":80,"height":80,"src":"` + src + `"}]}`
}

func (s *sidecar) upload(content string) string {
	return gjson.Get(s.call("POST", bakery+"/assets", admin, content).want(201).body, "src").Str
}

func TestAnUploadIsShownOnItsOwnBoardAlone(t *testing.T) {
	s := start(t)
	s.call("POST", bakery+"/assets", admin, "<html>").want(400)
	src, other := s.upload(drawing), s.upload(drawing+" ")
	s.call("PUT", bakery, admin, showing(src)).want(200)
	s.restart()
	s.call("POST", bakery+"/checks", admin, "").want(200, `"verdict":"pass"`)
	s.call("PUT", "/v1/boards/other", admin, showing(src)).want(200)
	s.call("POST", "/v1/boards/other/checks", admin, "").want(200, "broken-image:art")

	for _, token := range []string{renderToken(secret, "bakery"), admin} {
		page := s.call("GET", "/render/bakery", token, "").want(200).body
		address := html.UnescapeString(regexp.MustCompile(`src="\.\.([^"]+)"`).FindStringSubmatch(page)[1])
		wantParts(t, s.call("GET", address, "", "").want(200, "gold").header.Get("Content-Security-Policy"), "sandbox")
		if strings.Contains(page, admin) {
			t.Error("a page holds the admin token")
		}
		if token == admin {
			s.call("GET", bakery+"/assets/"+other, tokenIn(address), "").want(403)
			s.call("GET", "/render/bakery", tokenIn(address), "").want(403)
		}
	}
}

func TestOnlyAllowedHostsAreAskedForPictures(t *testing.T) {
	allowed, refused := startApp(t, serving(drawing)), startApp(t, nil)
	s := startOn(t, bridge.Source{PictureHosts: []string{allowed.URL}})
	s.call("PUT", bakery, admin, showing(allowed.URL+"/a.svg")).want(200)
	s.call("POST", bakery+"/shots", admin, "").want(200, `"version":1,"verdict":"pass"`)
	s.call("PUT", bakery, admin, showing(refused.URL+"/a.svg")).want(200)
	s.call("POST", bakery+"/shots", admin, "").want(200, "broken-image:art", "--picture-host")
}
