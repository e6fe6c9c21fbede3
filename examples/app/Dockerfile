ARG GO_IMAGE=golang:1.26-bookworm
FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY . .
RUN go mod init app && CGO_ENABLED=0 go build -o /app .

FROM scratch
COPY --from=build /app /app
USER 10003:10003
ENTRYPOINT ["/app", "-listen", ":3000"]
