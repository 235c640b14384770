# Python does not enforce annotations, so `id: int` can hold any text. Only a library's conversion counts.
library: Pydantic
packages: [pydantic, sqlmodel]

names:
  Converted: "?{int,float,bool,Decimal,UUID,UUID4,date,datetime,time,timedelta,Literal,PositiveInt,*Enum}"

dataClasses:
  base: [pydantic.BaseModel, sqlmodel.SQLModel]
  converts: <Converted>

examples:
  jobs.py: |
    import os
    from fastapi import FastAPI
    from pydantic import BaseModel
    app = FastAPI()
    class Job(BaseModel):
        command: str
        retries: int = 0
    @app.post('/jobs')
    def add(job: Job):
        os.system(job.command)  # ! command-injection
        os.system(f'retry {job.retries}')  # ok
