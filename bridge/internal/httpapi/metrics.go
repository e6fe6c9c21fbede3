package httpapi

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	requests *prometheus.HistogramVec
	handler  http.Handler
}

func newMetrics(others []prometheus.Collector) metrics {
	requests := prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "boardshot_request_seconds", Help: "Time to answer a request.", Buckets: prometheus.ExponentialBuckets(0.001, 3, 10),
	}, []string{"route", "status"})
	registry := prometheus.NewRegistry()
	registry.MustRegister(requests, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	registry.MustRegister(others...)
	return metrics{requests, promhttp.HandlerFor(registry, promhttp.HandlerOpts{})}
}

// observe takes the route's pattern, so that no caller can add labels.
func (m metrics) observe(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
}
