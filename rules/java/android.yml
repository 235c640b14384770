library: Android
packages: [android.webkit]

misuses:
  - rule: debug-mode
    call: android.webkit.WebView.setWebContentsDebuggingEnabled
    when: [{ on: 0, is: true }]
