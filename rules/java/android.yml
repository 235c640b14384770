library: Android
packages: [android.webkit]

misuses:
  - rule: debug-mode
    call: android.webkit.WebView.setWebContentsDebuggingEnabled
    when: [{ on: 0, is: true }]

examples:
  Screen.java: |
    import android.webkit.WebView;
    class Screen {
      void start() {
        WebView.setWebContentsDebuggingEnabled(true); // ! debug-mode
        WebView.setWebContentsDebuggingEnabled(BuildConfig.DEBUG); // ok
      }
    }
