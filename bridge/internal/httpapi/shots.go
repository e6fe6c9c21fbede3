package httpapi

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/labstack/echo/v4"

	"boardshot/bridge/internal/service"
	"boardshot/shots"
)

func (a *api) takeShot(c echo.Context, caller service.Caller) error {
	var request shots.Request
	var viewing shots.Viewing
	if err := readOptions(c, &request, &viewing); err != nil {
		return err
	}
	result, err := a.Service.Shoot(c.Request().Context(), caller, request, viewing, 0)
	if err != nil {
		return err
	}
	return a.writeReport(c, caller, result.Report)
}

func (a *api) check(c echo.Context, caller service.Caller) error {
	var viewing shots.Viewing
	if err := readOptions(c, &viewing); err != nil {
		return err
	}
	report, err := a.Service.Check(c.Request().Context(), caller, viewing)
	if err != nil {
		return err
	}
	return a.writeReport(c, caller, report)
}

func (a *api) pastShot(c echo.Context, caller service.Caller) error {
	report, err := a.Service.PastShot(c.Request().Context(), caller, c.Param("id"))
	if err != nil {
		return err
	}
	return a.writeReport(c, caller, report)
}

func (a *api) pastImage(c echo.Context, caller service.Caller) error {
	closeUp, err := positiveParam(c, "closeUp")
	if err != nil {
		return err
	}
	image, mediaType, err := a.Service.PastImage(c.Request().Context(), caller, c.Param("id"), closeUp)
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, mediaType, image)
}

func (a *api) locate(c echo.Context, caller service.Caller) error {
	var query shots.Query
	if err := readOptions(c, &query); err != nil {
		return err
	}
	location, err := a.Service.Locate(c.Request().Context(), caller, c.Param("id"), query)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, location)
}

func (a *api) verdict(c echo.Context, caller service.Caller) error {
	version, err := positiveParam(c, "version")
	if err != nil {
		return err
	}
	standing, err := a.Service.Verdict(c.Request().Context(), caller, version)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, standing)
}

type answeredReport struct {
	*shots.Report
	Answers []service.Answer `json:"answers,omitempty"`
}

func (a *api) writeReport(c echo.Context, caller service.Caller, report *shots.Report) error {
	if report.Shot != nil {
		report.Shot.URL = a.imageLink(c, caller, "shots", report.Shot.ID)
		for i := range report.Shot.CloseUps {
			report.Shot.CloseUps[i].URL = report.Shot.URL + "?closeUp=" + strconv.Itoa(i+1)
		}
	}
	return c.JSON(http.StatusOK, answeredReport{report, a.Service.Answers(c.Request().Context(), caller)})
}

func (a *api) listShots(c echo.Context, caller service.Caller) error {
	listed, err := a.Service.Shots(c.Request().Context(), caller)
	if err != nil {
		return err
	}
	for i, shot := range listed {
		listed[i].URL = a.imageLink(c, caller, "shots", shot.ID)
	}
	return c.JSON(http.StatusOK, echo.Map{"shots": listed})
}

func (a *api) imageLink(c echo.Context, caller service.Caller, collection, id string) string {
	return a.link(c, "/v1/boards/"+url.PathEscape(caller.Board())+"/"+collection+"/"+id+"/image")
}
