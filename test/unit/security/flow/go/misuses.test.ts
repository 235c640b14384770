import { describe, it } from 'vitest';
import { expectGo, expectInHandler } from './go-file';

describe('Go secrets, randomness and misuses', () => {
  it('secrets from the environment', () =>
    expectInHandler(`
      key := os.Getenv("PAYMENT_API_KEY")
      log.Printf("key %s", key) // ! secret-in-log
      slog.Info("start", "key", key) // ! secret-in-log
      log.Print(os.Getenv("PORT"), os.Getenv("TOKEN_FILE"), key != "", len(key))
      fmt.Fprint(w, key) // ! secret-in-response
      json.NewEncoder(w).Encode(map[string]string{"key": key}) // ! secret-in-response
      json.NewEncoder(&bytes.Buffer{}).Encode(key)
      opened, err := sql.Open("postgres", key)
      log.Print(opened, err)
      `));

  it('predictable numbers', () =>
    expectInHandler(`
      token := strconv.Itoa(rand.Int()) // ! weak-randomness
      delay := rand.Intn(100)
      _ = &http.Cookie{Name: "id", Value: fmt.Sprintf("%d", rand.Int63()>>2)} // ! weak-randomness
      `));

  it('text that is picked by predictable numbers', () =>
    expectGo(`
      func newToken() string {
        out := make([]byte, 16)
        for i := range out { out[i] = "abcdef"[rand.Intn(6)] }
        return string(out) // ! weak-randomness
      }
      func greeting() string { return []string{"hi", "hello"}[rand.Intn(2)] }
      `));

  it('predictable bytes', () =>
    expectGo(`
      func encrypt() {
        key := make([]byte, 32)
        rand.Read(key)
        aes.NewCipher(key) // ! weak-randomness
      }
      `));

  it('the cryptographic generator', () =>
    expectGo(
      `
      func newToken() string {
        key := make([]byte, 32)
        rand.Read(key)
        aes.NewCipher(key)
        token, _ := rand.Int(rand.Reader, limit)
        return token.String() + hex.EncodeToString(key)
      }
      `,
      ['crypto/rand'],
    ));

  it('hashes, ciphers and TLS', () =>
    expectGo(`
      func configure(data []byte, skip bool) {
        md5.Sum(data) // ! weak-hash
        sha1.New() // ! weak-hash
        sha256.Sum256(data)
        des.NewCipher(data) // ! weak-cipher
        rc4.NewCipher(data) // ! weak-cipher
        aes.NewCipher(data)
        _ = &tls.Config{InsecureSkipVerify: true} // ! tls-unverified
        config := &tls.Config{InsecureSkipVerify: false}
        config.InsecureSkipVerify = skip
        config.InsecureSkipVerify = true // ! tls-unverified
      }
      `));

  it('cookies', () =>
    expectGo(
      `
      func set(w http.ResponseWriter, c *gin.Context, secure bool) {
        http.SetCookie(w, &http.Cookie{Name: "a", Value: "b"}) // ! insecure-cookie
        http.SetCookie(w, &http.Cookie{Name: "a", Secure: true})
        http.SetCookie(w, &http.Cookie{Name: "a", Secure: secure})
        http.SetCookie(w, &http.Cookie{Name: "a", MaxAge: -1})
        later := http.Cookie{Name: "a"}
        later.Secure = true
        http.SetCookie(w, &later)
        c.SetCookie("a", "b", 60, "/", "", false, true) // ! insecure-cookie
        c.SetCookie("a", "b", 60, "/", "", true, true)
      }
      `,
      ['github.com/gin-gonic/gin'],
    ));

  it('CORS', () =>
    expectGo(
      `
      func open(w http.ResponseWriter) {
        cors.New(cors.Options{AllowedOrigins: []string{"*"}, AllowCredentials: true}) // ! cors-credentials
        cors.New(cors.Options{AllowedOrigins: []string{"*"}})
        cors.New(cors.Options{AllowedOrigins: []string{"https://*.example.com"}, AllowCredentials: true})
        w.Header().Set("Access-Control-Allow-Origin", "*")
        w.Header().Set("Access-Control-Allow-Credentials", "true") // ! cors-credentials
      }
      func mirrored(w http.ResponseWriter, r *http.Request) {
        cors.New(cors.Options{AllowOriginFunc: func(string) bool { return true }, AllowCredentials: true}) // ! cors-credentials
        w.Header().Set("Access-Control-Allow-Credentials", "true")
        origin := r.Header.Get("Origin")
        if origin == "https://example.com" { w.Header().Set("Access-Control-Allow-Origin", origin) }
        w.Header().Set("Access-Control-Allow-Origin", origin) // ! cors-credentials
      }
      func closed(w http.ResponseWriter) {
        w.Header().Set("Access-Control-Allow-Origin", "https://example.com")
        w.Header().Set("Access-Control-Allow-Credentials", "true")
      }
      `,
      ['github.com/rs/cors'],
    ));

  it('tokens', () =>
    expectGo(
      `
      func read(text string, key jwt.Keyfunc) {
        jwt.NewParser().ParseUnverified(text, jwt.MapClaims{}) // ! jwt-unverified
        new(jwt.Parser).ParseUnverified(text, jwt.MapClaims{}) // ! jwt-unverified
        jwt.Parse(text, key)
      }
      `,
      ['github.com/golang-jwt/jwt/v5'],
    ));

  it('debug mode', () =>
    expectGo(
      `
      func main() {
        gin.SetMode(gin.DebugMode) // ! debug-mode
        gin.SetMode(gin.ReleaseMode)
        e := echo.New()
        e.Debug = true // ! debug-mode
        e.Debug = os.Getenv("DEBUG") != ""
      }
      `,
      ['github.com/gin-gonic/gin', 'github.com/labstack/echo/v4'],
    ));
});
