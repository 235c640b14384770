# Python does not enforce annotations, so `id: int` can hold any text. Only a library's conversion counts.
library: Pydantic
packages: [pydantic, sqlmodel]

names:
  Converted: '?{int,float,bool,Decimal,UUID,UUID4,date,datetime,time,timedelta,Literal,PositiveInt,*Enum}'

models:
  base: [pydantic.BaseModel, sqlmodel.SQLModel]
  converts: <Converted>
