package browser

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// Metrics tells how a pool fares, as a prometheus.Collector.
type Metrics struct {
	stages            *prometheus.HistogramVec
	restarts, retries prometheus.Counter
	all               []prometheus.Collector
}

func newMetrics(p *Pool) *Metrics {
	gauge := func(name, help string, read func() int) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
			p.mu.Lock()
			defer p.mu.Unlock()
			return float64(read())
		})
	}
	m := &Metrics{
		stages: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "boardshot_stage_seconds", Help: "Time that looks spend in each stage.", Buckets: prometheus.ExponentialBuckets(0.001, 3, 10),
		}, []string{"stage"}),
		restarts: prometheus.NewCounter(prometheus.CounterOpts{Name: "boardshot_browser_restarts_total", Help: "Browsers that were started or reached again after their loss."}),
		retries:  prometheus.NewCounter(prometheus.CounterOpts{Name: "boardshot_retries_total", Help: "Looks that were tried again because their browser or tab died."}),
	}
	m.all = []prometheus.Collector{
		m.stages, m.restarts, m.retries,
		gauge("boardshot_queue_length", "Looks that wait for a tab.", func() int { return len(p.waiting) }),
		gauge("boardshot_tabs", "Warm tabs, and looks at pages under way.", func() int { return len(p.slots) }),
		gauge("boardshot_tabs_busy", "Tabs that are at work.", func() int { return p.count(func(s *slot) bool { return s.busy }) }),
		gauge("boardshot_browsers", "Browsers that are connected.", func() (count int) {
			for _, e := range p.endpoints {
				if e.connected.Load() {
					count++
				}
			}
			return count
		}),
	}
	return m
}

// Time starts a stage, and returns what ends it.
func (m *Metrics) Time(stage string) (end func()) {
	start := time.Now()
	return func() { m.stages.WithLabelValues(stage).Observe(time.Since(start).Seconds()) }
}

// Describe implements prometheus.Collector.
func (m *Metrics) Describe(to chan<- *prometheus.Desc) {
	for _, c := range m.all {
		c.Describe(to)
	}
}

// Collect implements prometheus.Collector.
func (m *Metrics) Collect(to chan<- prometheus.Metric) {
	for _, c := range m.all {
		c.Collect(to)
	}
}
