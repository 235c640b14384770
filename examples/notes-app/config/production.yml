mail:
  host: smtp.notes.internal
  user: notifications
  password: Vq7rT2mZx9LpW4
