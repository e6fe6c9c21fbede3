package main

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"boardshot/shots"
)

// pageFlags say how to look at an app's own page.
type pageFlags struct {
	PageProfile string        `group:"page" env:"BOARDSHOT_PAGE_PROFILE" default:"html" placeholder:"NAME|FILE" help:"Which nodes are elements, and where the camera is: html, reactflow, tldraw or a profile file. Default: ${default}"`
	PageReady   string        `group:"page" env:"BOARDSHOT_PAGE_READY" placeholder:"SELECTOR" help:"A CSS selector that matches once the app has drawn its board."`
	PageHeader  []string      `group:"page" env:"BOARDSHOT_PAGE_HEADER" sep:"none" placeholder:"'NAME: VALUE'" help:"A header for the page's own origin. The browser never sees it. Repeatable."`
	PageCookie  []string      `group:"page" env:"BOARDSHOT_PAGE_COOKIE" sep:"none" placeholder:"NAME=VALUE" help:"A cookie for the page's own origin. The browser never sees it. Repeatable."`
	PageAllow   []string      `group:"page" env:"BOARDSHOT_PAGE_ALLOW" placeholder:"ORIGIN" help:"Another origin that the page may reach, such as https://cdn.example. Repeatable."`
	ErrorWindow time.Duration `group:"page" env:"BOARDSHOT_ERROR_WINDOW" default:"1s" help:"How long after its load a page is watched for uncaught errors."`
	Viewports   []string      `group:"page" env:"BOARDSHOT_VIEWPORTS" default:"1440x900" placeholder:"WxH,…" help:"The window sizes to check a page in. The picture is of the first. Default: ${default}"`
	ColorScheme string        `group:"page" env:"BOARDSHOT_COLOR_SCHEME" default:"light" placeholder:"NAME" help:"The colour scheme to check a page in: light, dark or both. Default: ${default}"`
}

// newApp takes either an address or a file.
func (f pageFlags) newApp(address, file string) (*shots.App, error) {
	header := http.Header{}
	for _, line := range f.PageHeader {
		name, value, found := strings.Cut(line, ":")
		if !found {
			return nil, badInput(errors.New(`--page-header must look like "Name: value"`))
		}
		header.Add(strings.TrimSpace(name), strings.TrimSpace(value))
	}
	for _, cookie := range f.PageCookie {
		if !strings.Contains(cookie, "=") {
			return nil, badInput(errors.New(`--page-cookie must look like "name=value"`))
		}
		header.Add("Cookie", strings.TrimSpace(cookie))
	}
	app, err := shots.NewApp(shots.AppConfig{
		URL: address, File: file, Profile: f.PageProfile, Ready: f.PageReady, Header: header, Allow: f.PageAllow,
		ErrorWindow: f.ErrorWindow, Viewing: shots.Viewing{Viewports: f.Viewports, ColorScheme: f.ColorScheme},
	})
	if err != nil {
		return nil, badInput(err)
	}
	return app, nil
}

// appPage is a URL or an HTML file.
type appPage struct{ address, file string }

// pageOf reports whether an argument names a page.
func pageOf(argument string) (appPage, bool) {
	if address, err := url.Parse(argument); err == nil && address.Scheme == "file" {
		return appPage{file: address.Path}, true
	} else if lower := strings.ToLower(argument); strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://") {
		return appPage{address: argument}, true
	}
	return appPage{file: argument}, hasExtension(argument, ".html") || hasExtension(argument, ".htm")
}

// name leaves out a password.
func (p appPage) name() string {
	if address, err := url.Parse(p.address); err == nil && address.User != nil {
		return address.Redacted()
	}
	return p.address + p.file
}

func (p appPage) check(ctx context.Context, s *studio) (*shots.Report, error) {
	app, err := s.pages.newApp(p.address, p.file)
	if err != nil {
		return nil, err
	}
	defer app.Close()
	return s.camera.Check(ctx, shots.Subject{Name: p.name(), App: app})
}

func (p appPage) shoot(ctx context.Context, s *studio, request shots.Request) (*shots.Result, error) {
	app, err := s.pages.newApp(p.address, p.file)
	if err != nil {
		return nil, err
	}
	defer app.Close()
	return s.camera.Shoot(ctx, shots.Subject{Name: p.name(), App: app}, request)
}
