export const gin = {
  serve: "GO111MODULE=off GOPATH=/usr/share/gocode go build -o served . && ./served",
  files: {
    "go.mod": "module shop\n\nrequire github.com/gin-gonic/gin v1.8.1\n",
    "main.go": `package main

import (
	"errors"
	"net/http"
	"os"

	"github.com/gin-gonic/gin"
)

type User struct{ Admin bool }
type state int

const (
	skipped state = iota
	denied
	granted
)

var users = map[string]*User{}

func load(c *gin.Context) {
	if user, ok := users[c.GetHeader("Authorization")]; ok {
		c.Set("user", user)
	}
}

func userOf(c *gin.Context) *User {
	value, ok := c.Get("user")
	if !ok {
		return nil
	}
	return value.(*User)
}

func must(admin bool) gin.HandlerFunc {
	return func(c *gin.Context) {
		user := userOf(c)
		switch {
		case user == nil:
			c.String(http.StatusUnauthorized, "sign in")
			c.Abort()
		case admin && !user.Admin:
			c.AbortWithStatus(403)
		default:
			c.Next()
		}
	}
}

func byCookie(c *gin.Context) (state, error) {
	if _, err := c.Cookie("token"); err != nil {
		return skipped, nil
	}
	return granted, nil
}

func anyOf(c *gin.Context, ways ...func(*gin.Context) (state, error)) bool {
	for _, way := range ways {
		if result, _ := way(c); result == granted {
			return true
		}
	}
	return false
}

func someWay(c *gin.Context) {
	if !anyOf(c, byCookie) {
		c.AbortWithError(401, errors.New("sign in"))
	}
}

func ok(c *gin.Context) { c.String(200, "ok") }

func main() {
	r := gin.New()
	r.Use(load)
	r.GET("/open", ok)
	r.GET("/shut", must(false), ok)
	r.GET("/shut-ways", someWay, ok)
	r.GET("/shut-basic", gin.BasicAuth(gin.Accounts{"a": "b"}), ok)
	r.GET("/shut-inline", func(c *gin.Context) {
		if userOf(c) == nil {
			c.JSON(http.StatusForbidden, gin.H{})
			return
		}
		ok(c)
	})
	admin := r.Group("/admin")
	admin.GET("/open-early", ok)
	admin.Use(must(true))
	admin.GET("/shut", ok)
	r.Run("127.0.0.1:" + os.Getenv("PORT"))
}
`,
  },
};

export const netHttp = {
  serve: "go build -o served . && ./served",
  files: {
    "go.mod": "module shop\n\ngo 1.22\n",
    "main.go": `package main

import (
	"context"
	"net/http"
	"os"
	"strings"
)

type key int

const userKey key = 0

type Problem struct{ StatusCode int }

func fail(w http.ResponseWriter, problem *Problem) { w.WriteHeader(problem.StatusCode) }

func identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		if token != "" {
			r = r.WithContext(context.WithValue(r.Context(), userKey, token))
		}
		next.ServeHTTP(w, r)
	})
}

func demand(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, ok := r.Context().Value(userKey).(string); !ok {
			fail(w, &Problem{StatusCode: http.StatusUnauthorized})
			return
		}
		next.ServeHTTP(w, r)
	})
}

func members(h http.Handler) http.Handler {
	h = demand(h)
	return identify(h)
}

func ok(w http.ResponseWriter, r *http.Request) {}

func main() {
	mux, inner := http.NewServeMux(), http.NewServeMux()
	mux.HandleFunc("GET /open", ok)
	mux.Handle("GET /open-identified", identify(http.HandlerFunc(ok)))
	mux.Handle("GET /shut", members(http.HandlerFunc(ok)))
	inner.HandleFunc("GET /inner/shut", ok)
	mux.Handle("/inner/", members(inner))
	http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), mux)
}
`,
  },
};
